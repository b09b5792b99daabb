"""A checked script call, as a small tree in which every name is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rpgsim.data.values import Value


@dataclass(frozen=True, slots=True)
class Literal:
    """Any value but an array."""

    value: Value


@dataclass(frozen=True, slots=True)
class Local:
    """A variable that lasts for one call."""

    name: str


@dataclass(frozen=True, slots=True)
class InstanceVariable:
    """One that the engine does not use. It is kept on the character or interpreter that makes the call."""

    name: str


@dataclass(frozen=True, slots=True)
class Invoke:
    """An operator, or an entry of `names.py`. A receiver, if the name has one, is the first argument."""

    name: str
    arguments: tuple["Expression", ...] = ()


@dataclass(frozen=True, slots=True)
class Assign:
    """`target = value`, or with an operator `target += value` and the like."""

    target: Local | InstanceVariable | Invoke
    operator: str
    value: "Expression"


@dataclass(frozen=True, slots=True)
class If:
    """Every form of `if` and `unless`, and `a ? b : c`."""

    condition: "Expression"
    then: "Expression"
    otherwise: "Expression"


@dataclass(frozen=True, slots=True)
class Logic:
    """`&&` or `||`. The right side runs only if the left does not decide."""

    is_and: bool
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, slots=True)
class Sequence:
    """Statements in turn. Its value is the last one's."""

    statements: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class For:
    """`for name in first..last`, or `first...last` if the last is left out."""

    name: str
    first: "Expression"
    last: "Expression"
    includes_last: bool
    body: "Expression"


@dataclass(frozen=True, slots=True)
class Break:
    """Leaves the innermost `for`."""


Expression: TypeAlias = Literal | Local | InstanceVariable | Invoke | Assign | If | Logic | Sequence | For | Break
NIL = Literal(None)


def parts(expression: Expression) -> tuple[Expression, ...]:
    """The expressions directly inside this one."""
    match expression:
        case Invoke(_, inner) | Sequence(inner):
            return inner
        case Assign(first, _, second) | Logic(_, first, second):
            return first, second
        case If(first, second, third) | For(_, first, second, _, third):
            return first, second, third
    return ()


def walk(expression: Expression) -> Iterator[Expression]:
    """This expression and all that are inside it."""
    waiting = [expression]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(parts(current))
