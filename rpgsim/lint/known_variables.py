"""What variables hold: for certain at a point of a command list, or possibly anywhere in the game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from rpgsim.data.codes import SET, Code, GameData, Operand, OtherData
from rpgsim.data.records import EventCommand
from rpgsim.data.rvdata.parse_commands import MAX_ID
from rpgsim.lint.changes import Ids
from rpgsim.lint.effects import Effect
from rpgsim.lint.source import Source

_MAP_ID = (GameData.OTHER, OtherData.MAP_ID)
_WIDEST_RANDOM = 1000


@dataclass(slots=True)
class _Write:
    variables: range
    value: int | None
    indent: int
    holder: Source


class KnownVariables:
    """Follows one list from its top, and knows the variables that it has certainly set to constants."""

    def __init__(self) -> None:
        self._writes: list[_Write] = []

    def read(self, command: EventCommand, indent: int, holder: Source, effects: Effect) -> None:
        """Take in the list's next command."""
        # A branch that has ended may or may not have run.
        for write in takewhile(lambda write: write.indent > indent, reversed(self._writes)):
            write.value, write.indent = None, indent
        if command.code == Code.CONTROL_VARIABLES:
            first, last = command.parameters[:2]
            value = command.parameters[4] if command.parameters[2:4] == (SET, Operand.CONSTANT) else None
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


class PossibleMaps:
    """The map ids that a variable may hold, going by every command of the game that writes it."""

    def __init__(self) -> None:
        self._values: dict[tuple[int, int], set[int]] = defaultdict(set)
        self._copies: dict[tuple[int, int], set[int]] = defaultdict(set)
        self._computed = Ids()

    def read(self, commands: Iterable[EventCommand]) -> None:
        for command in commands:
            if command.code == Code.CONTROL_VARIABLES:
                self._read_write(*command.parameters)
            elif command.code == Code.INPUT_NUMBER and isinstance(variable := next(iter(command.parameters), 0), int):
                self._computed |= Ids.between(variable, min(variable, MAX_ID))

    def sources_of(self, variable_id: int) -> set[int]:
        """The variable itself, and all that are copied into it."""
        found, frontier = set(), [variable_id]
        while frontier:
            if (each := frontier.pop()) not in found:
                found.add(each)
                frontier += _written_to(each, self._copies)
        return found

    def values_of(self, variable_id: int) -> set[int]:
        """The constants and random numbers that it is given, directly or by copying."""
        return {value for each in self.sources_of(variable_id) for value in _written_to(each, self._values)}

    def is_computed(self, variable_id: int) -> bool:
        """Whether it is also worked out while playing, and so may name any map."""
        return variable_id in self._computed

    def _read_write(self, first: int, last: int, operation: int, operand: int, *given: int) -> None:
        if operation == SET and operand == Operand.CONSTANT:
            self._values[first, last].add(given[0])
        elif operation == SET and operand == Operand.VARIABLE:
            self._copies[first, last].add(given[0])
        elif operation == SET and operand == Operand.RANDOM and given[1] - given[0] <= _WIDEST_RANDOM:
            self._values[first, last].update(range(given[0], given[1] + 1))
        elif operation != SET or operand != Operand.GAME_DATA or given[:2] != _MAP_ID:
            # Remembering the present map, which is left out here, leads only back to where the player has been.
            self._computed |= Ids.between(first, last)


def _written_to(variable_id: int, writes: dict[tuple[int, int], set[int]]) -> set[int]:
    return {value for (first, last), values in writes.items() if first <= variable_id <= last for value in values}
