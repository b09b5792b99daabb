"""Which methods a Ruby script defines, in which classes, found by following its blocks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.errors import DataError
from rpgsim.scripts.ruby_tokens import BREAK, expects_value

_MAX_NESTING = 100
_MAX_ARGUMENT_TOKENS = 200
_CLASS_EVALS = ("class_eval", "module_eval", "class_exec")
_RUN_THEIR_BLOCK = ("rgss_main", "loop", *_CLASS_EVALS)
_DEF_IN_TEXT = re.compile(r"\bdef[ \t]+(\w+[?!]?)")
_SINGLETON = "<singleton>"


class Runs(IntEnum):
    """Whether code runs as its script is loaded. Nested code runs as seldom as its least likely block."""

    NEVER = 0
    MAYBE = 1
    ALWAYS = 2


@dataclass(slots=True)
class Definition:
    """A method being defined, replaced or removed."""

    owner: str
    name: str
    runs: Runs
    tokens: slice | None = None
    """Where it stands, from `def` to `end`. `None` if it is made in another way."""


@dataclass(slots=True)
class Outline:
    definitions: list[Definition] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    """The old name for each new one."""
    mixins: list[tuple[str, str]] = field(default_factory=list)
    """Each class with a module that it includes."""
    words: set[str] = field(default_factory=set)
    """Every token but those in `alias` statements and in code that never runs."""
    starts_game: bool = False


@dataclass(slots=True)
class _Block:
    keyword: str
    start: int
    owner: str
    runs: Runs
    first_definition: int
    method: Definition | None = None
    awaits_do: bool = False


def outline(tokens: list[str], limit: WorkLimit) -> Outline:
    """Raises `DataError` if the blocks do not close as they open."""
    return _Outliner(tokens, limit).read()


class _Outliner:
    def __init__(self, tokens: list[str], limit: WorkLimit) -> None:
        self._limit = limit
        # The padding lets every handler look a few tokens ahead.
        self._tokens = tokens + [BREAK] * 4
        self._outline = Outline()
        self._blocks = [_Block("", 0, "", Runs.ALWAYS, 0)]
        self._closed: tuple[int, _Block] | None = None
        self._body_start = 0
        self._skip_to = 0

    def read(self) -> Outline:
        keywords: dict[str, Callable[[int], object]] = {
            **dict.fromkeys(("class", "module"), self._class),
            **dict.fromkeys(("if", "unless", "while", "until"), self._condition),
            **dict.fromkeys(("else", "elsif"), self._else),
            **dict.fromkeys(("do", "{"), self._code_block),
            **dict.fromkeys(("end", "}"), self._end),
            "def": self._def,
            "begin": self._open,
            "case": lambda at: self._open(at, Runs.MAYBE),
            "for": lambda at: self._open(at, Runs.MAYBE),
            "alias": self._alias,
            BREAK: self._line_end,
        }
        calls: dict[str, Callable[[int], object]] = {
            **dict.fromkeys(("define_method", ":define_method"), self._define_method),
            **dict.fromkeys(("alias_method", ":alias_method"), self._alias_method),
            **dict.fromkeys(("attr_reader", "attr_accessor"), self._define_each),
            **dict.fromkeys(("undef", "undef_method", "remove_method"), self._define_each),
            **dict.fromkeys(("include", ":include", "prepend", ":prepend"), self._mixin),
            **dict.fromkeys(_CLASS_EVALS, self._class_eval),
            "run": self._run,
        }
        for at, token in enumerate(self._tokens):
            if at < self._skip_to:
                continue
            if token in keywords:
                if self._tokens[at - 1] != "." or not token.isalpha():
                    keywords[token](at)
            elif self._blocks[-1].runs:
                self._outline.words.add(token)
                if token in calls:
                    calls[token](at)
        if len(self._blocks) > 1:
            raise DataError(f"a `{self._blocks[-1].keyword}` is never closed")
        self._outline.definitions = [each for each in self._outline.definitions if each.runs]
        return self._outline

    def _open(self, at: int, runs: Runs = Runs.ALWAYS, owner: str | None = None) -> _Block:
        if len(self._blocks) > _MAX_NESTING:
            raise DataError(f"its blocks are nested more than {_MAX_NESTING} levels deep")
        outer, keyword = self._blocks[-1], self._tokens[at]
        block = _Block(keyword, at, owner or outer.owner, min(runs, outer.runs), len(self._outline.definitions))
        block.awaits_do = keyword in ("while", "until", "for")
        self._blocks.append(block)
        return block

    def _end(self, at: int) -> None:
        if len(self._blocks) == 1 or (self._blocks[-1].keyword == "{") != (self._tokens[at] == "}"):
            raise DataError(f"it has one `{self._tokens[at]}` too many")
        block = self._blocks.pop()
        if block.method:
            block.method.tokens = slice(block.start, at + 1)
        self._closed = at, block

    def _line_end(self, at: int) -> None:
        if not expects_value(self._tokens[at - 1]):
            self._blocks[-1].awaits_do = False

    def _class(self, at: int) -> None:
        outer = self._blocks[-1].owner
        name = self._constant(at + 1)
        if not name:
            name = _SINGLETON
        elif outer and self._tokens[at + 1] != "::":
            name = f"{outer}::{name}"
        self._open(at, owner=name.removeprefix("Object::"))

    def _def(self, at: int) -> None:
        has_receiver = self._tokens[at + 2] in (".", "::")
        self._skip_to = at + (4 if has_receiver else 2)
        method = None if has_receiver else self._define(self._blocks[-1].owner, self._tokens[at + 1])
        block = self._open(at, Runs.MAYBE)
        if method:
            block.method = method
            block.first_definition -= 1
        # A body may follow its parameters on the same line: `def f(a) if a then b end end`.
        if self._tokens[self._skip_to] == "(" and ")" in (rest := self._rest_of_line(self._skip_to)):
            self._body_start = self._skip_to + rest.index(")") + 1

    def _condition(self, at: int) -> None:
        runs = self._verdict(at)
        if at == self._body_start or expects_value(self._tokens[at - 1]):
            self._open(at, runs)
        elif self._closed and self._closed[0] == at - 1:
            # As in `class ... end if false`, a modifier governs the block before it.
            for definition in self._outline.definitions[self._closed[1].first_definition :]:
                definition.runs = min(definition.runs, runs)

    def _verdict(self, at: int) -> Runs:
        keyword, value, after = self._tokens[at : at + 3]
        if value not in ("true", "false", "nil") or after not in (BREAK, "then"):
            return Runs.MAYBE
        return Runs.ALWAYS if (value == "true") == (keyword in ("if", "while")) else Runs.NEVER

    def _else(self, at: int) -> None:
        block = self._blocks[-1]
        if block.keyword in ("if", "unless"):
            taken = self._verdict(block.start) is Runs.ALWAYS
            block.runs = min(self._blocks[-2].runs, Runs.NEVER if taken else Runs.MAYBE)

    def _code_block(self, at: int) -> None:
        call = self._tokens[at - 1]
        if self._tokens[at] == "do" and self._blocks[-1].awaits_do:
            self._blocks[-1].awaits_do = False
        else:
            runs = Runs.ALWAYS if call in _RUN_THEIR_BLOCK else Runs.MAYBE
            self._open(at, runs, self._receiver(at - 1) if call in _CLASS_EVALS else None)

    def _alias(self, at: int) -> None:
        self._skip_to = at + 3
        self._add_alias(self._blocks[-1].owner, *(name.lstrip(":") for name in self._tokens[at + 1 : at + 3]))

    def _alias_method(self, at: int) -> None:
        if len(names := self._named_arguments(at)) >= 2:
            self._add_alias(self._receiver(at), names[0], names[1])

    def _add_alias(self, owner: str, new: str, old: str) -> None:
        self._outline.aliases[new] = old
        self._define(owner, new)

    def _define_method(self, at: int) -> None:
        for name in self._named_arguments(at)[:1]:
            self._define(self._receiver(at), name)

    def _define_each(self, at: int) -> None:
        bare = self._rest_of_line(at + 1)[::2] if self._tokens[at] == "undef" else []
        for name in self._named_arguments(at) or bare:
            self._define(self._receiver(at), name)

    def _class_eval(self, at: int) -> None:
        text = self._tokens[at + 2 if self._tokens[at + 1] == "(" else at + 1]
        for name in dict.fromkeys(_DEF_IN_TEXT.findall(text)):
            self._define(self._receiver(at), name).runs = Runs.MAYBE

    def _mixin(self, at: int) -> None:
        if module := self._constant(at + 2 if self._tokens[at + 1] in ("(", ",") else at + 1):
            self._outline.mixins.append((self._receiver(at), module))

    def _run(self, at: int) -> None:
        if self._receiver(at) == "SceneManager" and self._blocks[-1].runs is Runs.ALWAYS:
            self._outline.starts_game |= {"if", "unless"}.isdisjoint(self._rest_of_line(at))

    def _define(self, owner: str, name: str) -> Definition:
        self._limit.spend(1)
        definition = Definition(owner, name, self._blocks[-1].runs)
        self._outline.definitions.append(definition)
        return definition

    def _receiver(self, at: int) -> str:
        """The class that the call at `at` acts on, as in `X.call` or `X.send(:call`; else the open one."""
        if self._tokens[at].startswith(":"):
            at -= 2 if self._tokens[at - 1] == "(" else 1
        named = self._tokens[at - 1] == "." and self._tokens[at - 2] != "self"
        return self._tokens[at - 2] if named else self._blocks[-1].owner

    def _constant(self, at: int) -> str:
        """A name such as `A::B` or `::A`, without the leading colons. Empty if there is none."""
        parts = self._rest_of_line(at + (self._tokens[at] == "::"))
        length = 1
        while parts[length : length + 1] == ["::"]:
            length += 2
        return "".join(parts[:length]) if parts and parts[0][0].isupper() else ""

    def _named_arguments(self, at: int) -> list[str]:
        return [token.strip(":\"'") for token in self._rest_of_line(at + 1) if token[0] in ":\"'" and token != ":"]

    def _rest_of_line(self, at: int) -> list[str]:
        """Up to the end of the statement, which a comma carries over to the next line."""
        rest: list[str] = []
        for token in self._tokens[at : at + _MAX_ARGUMENT_TOKENS]:
            if token != BREAK:
                rest.append(token)
            elif rest[-1:] != [","]:
                break
        self._limit.spend(len(rest))
        return rest
