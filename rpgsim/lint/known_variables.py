"""The variables whose values are certain at a point of a command list."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from rpgsim.data.codes import Code
from rpgsim.data.records import EventCommand
from rpgsim.lint.effects import Effect
from rpgsim.lint.source import Source

_SET_TO_CONSTANT = (0, 0)


@dataclass(slots=True)
class _Write:
    variables: range
    value: int | None
    indent: int
    holder: Source


class KnownVariables:
    def __init__(self) -> None:
        self._writes: list[_Write] = []

    def read(self, command: EventCommand, indent: int, holder: Source, effects: Effect) -> None:
        """Take in the list's next command."""
        # A branch that has ended may or may not have run.
        for write in takewhile(lambda write: write.indent > indent, reversed(self._writes)):
            write.value, write.indent = None, indent
        if command.code == Code.CONTROL_VARIABLES:
            first, last = command.parameters[:2]
            value = command.parameters[4] if command.parameters[2:4] == _SET_TO_CONSTANT else None
            self._writes.append(_Write(range(first, last + 1), value, indent, holder))
        elif command.code in (Code.LABEL, Code.LOOP) or (effects and effects & (Effect.SETS_VARIABLE | Effect.SCRIPT)):
            # A label or a loop is also reached from further down, with whatever was set there.
            self._writes.clear()

    def look_up(self, variable_ids: Iterable[int]) -> tuple[list[int], Source] | None:
        """Their values, and the event that set the last of them. `None` unless every one is known."""
        values = []
        for variable_id in variable_ids:
            write = next((each for each in reversed(self._writes) if variable_id in each.variables), None)
            if write is None or write.value is None:
                return None
            values.append(write.value)
            holder = write.holder
        return values, holder
