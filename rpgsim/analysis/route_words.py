"""Move routes in the editor's words."""

from rpgsim.analysis.blockers import Blocker, first_blocker
from rpgsim.data.codes import Move, command_name
from rpgsim.data.records import MoveCommand
from rpgsim.game.characters.character import GameCharacter
from rpgsim.game.characters.route_commands import DIAGONAL_MOVES, STRAIGHT_MOVES
from rpgsim.geometry import opposite, toward

BLOCKED_ROUTE_FIX = "Tick Skip If Cannot Move on the route, or begin it with Through ON."


def describe_move(command: MoveCommand) -> str:
    shown = [str(value) for value in command.parameters if value is not None and command.code != Move.SCRIPT]
    return command_name(Move, command.code) + (f": {', '.join(shown)}" if shown else "")


def route_blocker(character: GameCharacter) -> Blocker | None:
    """What is in the way of the route's current command."""
    command = character.route_command
    return first_blocker(character, _directions_tried(character, command) if command else ())


def _directions_tried(character: GameCharacter, command: MoveCommand) -> tuple[int, ...]:
    to_player = toward(*character.offset_from(character.game.player))
    directions: dict[int, tuple[int, ...]] = {
        **{code: (direction,) for code, direction in STRAIGHT_MOVES.items()},
        **DIAGONAL_MOVES,
        Move.MOVE_TOWARD_PLAYER: to_player,
        Move.MOVE_AWAY_FROM_PLAYER: tuple(map(opposite, to_player)),
        Move.ONE_STEP_FORWARD: (character.direction,),
        Move.ONE_STEP_BACKWARD: (opposite(character.direction),),
    }
    return directions.get(command.code, ())
