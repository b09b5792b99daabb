"""The first step of every `clone`: copy all of an object's attributes, whatever they are.

A `clone` method then needs a line only for each attribute that is mutable or leads back to the game.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
_copiers: dict[type, Callable[[Any], Any]] = {}


def shallow_copy(original: T) -> T:
    """`copy.copy`, some twenty times faster on a character."""
    kind = type(original)
    copier: Callable[[T], T] = _copiers.get(kind) or _copiers.setdefault(kind, _write_copier(kind))
    return copier(original)


def copy_counter(original: Counter[T]) -> Counter[T]:
    """`Counter.copy`, without its slow constructor."""
    twin: Counter[T] = Counter.__new__(Counter)
    dict.update(twin, original)
    return twin


def _write_copier(kind: type) -> Callable[[Any], Any]:
    """One assignment for each slot, compiled as `dataclasses` compiles an `__init__`. A loop costs far more."""
    slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    lines = [f"twin.{name} = original.{name}" for name in slots]
    if kind.__dictoffset__:
        lines.append("twin.__dict__ = original.__dict__.copy()")
    scope: dict[str, Any] = {"new": object.__new__, "kind": kind}
    exec("\n ".join(["def copier(original):", "twin = new(kind)", *lines, "return twin"]), scope)
    copier: Callable[[Any], Any] = scope["copier"]
    return copier
