"""The variables whose values are certain at a point of a command list."""

from collections.abc import Iterable
from typing import NamedTuple

from rpgsim.analysis.checks.effects import Effect
from rpgsim.data.codes import Code
from rpgsim.data.records import EventCommand

_SET_TO_CONSTANT = (0, 0)


class _Write(NamedTuple):
    variables: range
    value: int | None
    indent: int


class KnownVariables:
    def __init__(self) -> None:
        self._writes: list[_Write] = []
        self._indent = 0

    def read(self, command: EventCommand, indent: int, effects: Effect) -> None:
        """Take in the list's next command."""
        if indent < self._indent:
            # The branch that has just ended may or may not have run.
            self._writes = [
                each._replace(value=None) if each.indent > indent else each for each in self._writes
            ]
        self._indent = indent
        if command.code == Code.CONTROL_VARIABLES:
            first, last = command.parameters[:2]
            value = command.parameters[4] if command.parameters[2:4] == _SET_TO_CONSTANT else None
            self._writes.append(_Write(range(first, last + 1), value, indent))
        elif command.code in (Code.LABEL, Code.LOOP) or (
            effects and effects & (Effect.SETS_VARIABLE | Effect.SCRIPT)
        ):
            # A label or a loop is also reached from further down, with whatever was set there.
            self._writes.clear()

    def values(self, variable_ids: Iterable[int]) -> list[int] | None:
        """`None` unless every one is known."""
        values = []
        for variable_id in variable_ids:
            value = next(
                (each.value for each in reversed(self._writes) if variable_id in each.variables), None
            )
            if value is None:
                return None
            values.append(value)
        return values
