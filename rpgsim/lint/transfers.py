"""Reading a command list for where it sends the player, and whether it leaves them there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rpgsim.data.codes import Code, Move
from rpgsim.data.records import EventCommand
from rpgsim.game.interpreter.waits import PLAYER
from rpgsim.geometry import Cell
from rpgsim.lint.effects import Effect, Effects
from rpgsim.lint.known_variables import KnownVariables
from rpgsim.lint.source import Source, common_source

# Calls that each make several calls multiply without bound. Those past this many are judged by their effects.
_MAX_CALLS_FOLLOWED = 100
_WORTH_FOLLOWING = Effect.TRANSFER | Effect.SETS_VARIABLE | Effect.FREES_PLAYER
_UNSETTLING = (
    Effect.TRANSFER
    | Effect.MOVES_PLAYER
    | Effect.FREES_PLAYER
    | Effect.SCRIPT
    | Effect.BOARDS_VEHICLE
    | Effect.CHANGES_TILESET
    | Effect.ENDS_GAME
)
_OTHER_BRANCHES = frozenset({Code.ELSE, Code.WHEN_CHOICE, Code.WHEN_CANCEL, Code.IF_WIN, Code.IF_ESCAPE, Code.IF_LOSE})


@dataclass(frozen=True, slots=True)
class Transfer:
    source: Source
    map_id: int
    cell: Cell
    """As written, so it may be off the map."""
    is_plain: bool
    """Whether the player is left to walk on from there by the usual rules."""


class _Line(NamedTuple):
    """A command of a list whose calls have been written out in place."""

    command: EventCommand
    indent: int
    holder: Source
    effects: Effect


def find_transfers(source: Source, commands: Sequence[EventCommand], effects: Effects) -> Iterator[Transfer]:
    """The transfers whose destination the list alone settles."""
    lines = list(_follow_calls(source, commands, effects))
    variables = KnownVariables()
    through = False
    for line, later in zip(lines, _effects_after(lines), strict=True):
        code, parameters = line.command.code, line.command.parameters
        variables.read(line.command, line.indent, line.holder, line.effects)
        if code == Code.SET_MOVE_ROUTE and parameters[0] == PLAYER:
            for move in parameters[1].commands:
                if move.code in (Move.THROUGH_ON, Move.THROUGH_OFF):
                    through = move.code == Move.THROUGH_ON
        elif code == Code.TRANSFER_PLAYER:
            # A common event that goes where variables say is not to blame for its caller's numbers.
            numbers = parameters[1:4]
            if settled := variables.look_up(numbers) if parameters[0] else (numbers, line.holder):
                (map_id, x, y), holder = settled
                yield Transfer(holder, map_id, (x, y), is_plain=not through and not later & _UNSETTLING)


def _follow_calls(source: Source, commands: Sequence[EventCommand], effects: Effects) -> Iterator[_Line]:
    calls_left = _MAX_CALLS_FOLLOWED

    def follow(holders: tuple[Source, ...], commands: Sequence[EventCommand], indent: int) -> Iterator[_Line]:
        nonlocal calls_left
        for command in commands:
            does = effects.of_command(command)
            if command.code == Code.CALL_COMMON_EVENT and does & _WORTH_FOLLOWING and calls_left:
                common = effects.common_events[command.parameters[0]]
                if (called := common_source(common)) not in holders:
                    calls_left -= 1
                    yield from follow((*holders, called), common.commands, indent + command.indent)
                    continue
            yield _Line(command, indent + command.indent, holders[-1], does)

    return follow((source,), commands, 0)


@dataclass(slots=True)
class _Block:
    indent: int
    rest: Effect
    """What may run from here on."""
    branches: Effect = Effect.NONE
    """What the branches of the command being read may do. None of them runs after another."""


def _effects_after(lines: Sequence[_Line]) -> list[Effect]:
    """For each line, what may still run once it has. The list is read from its end."""
    after = []
    blocks = [_Block(min(line.indent for line in lines), Effect.NONE)]
    for line in reversed(lines):
        while blocks[-1].indent > line.indent:
            inner = blocks.pop()
            blocks[-1].branches |= inner.rest | inner.branches
        if blocks[-1].indent < line.indent:
            blocks.append(_Block(line.indent, blocks[-1].rest))
        block = blocks[-1]
        if block.branches and line.command.code not in _OTHER_BRANCHES:
            block.rest, block.branches = block.rest | block.branches, Effect.NONE
        after.append(block.rest)
        if line.effects:
            block.rest |= line.effects
    return after[::-1]
