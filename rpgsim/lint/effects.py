"""What a list of event commands may do, whichever of its branches run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntFlag, auto

from rpgsim.data.codes import Code, Move
from rpgsim.data.records import CommonEvent, EventCommand, MoveRoute
from rpgsim.game.interpreter.waits import PLAYER


class Effect(IntFlag):
    NONE = 0
    TRANSFER = auto()
    MOVES_PLAYER = auto()
    FREES_PLAYER = auto()
    """Gives the player a jump, Through or a route script, any of which may get past a wall."""
    BOARDS_VEHICLE = auto()
    PLACES_VEHICLE = auto()
    CHANGES_TILESET = auto()
    ERASES_EVENT = auto()
    SETS_SWITCH = auto()
    SETS_VARIABLE = auto()
    SCRIPT = auto()
    BATTLE = auto()
    GAME_OVER = auto()
    BACK_TO_TITLE = auto()
    ENDS_GAME = GAME_OVER | BACK_TO_TITLE


_BY_CODE: dict[int, Effect] = {
    Code.TRANSFER_PLAYER: Effect.TRANSFER,
    Code.GET_ON_OFF_VEHICLE: Effect.BOARDS_VEHICLE,
    Code.SET_VEHICLE_LOCATION: Effect.PLACES_VEHICLE,
    Code.CHANGE_TILESET: Effect.CHANGES_TILESET,
    Code.ERASE_EVENT: Effect.ERASES_EVENT,
    Code.CONTROL_SWITCHES: Effect.SETS_SWITCH,
    Code.CONTROL_SELF_SWITCH: Effect.SETS_SWITCH,
    Code.CONTROL_VARIABLES: Effect.SETS_VARIABLE,
    Code.INPUT_NUMBER: Effect.SETS_VARIABLE,
    Code.SELECT_KEY_ITEM: Effect.SETS_VARIABLE,
    Code.GET_LOCATION_INFO: Effect.SETS_VARIABLE,
    Code.SCRIPT: Effect.SCRIPT,
    Code.BATTLE_PROCESSING: Effect.BATTLE,
    Code.GAME_OVER: Effect.GAME_OVER,
    Code.RETURN_TO_TITLE_SCREEN: Effect.BACK_TO_TITLE,
}
_TELLING_CODES = frozenset({*_BY_CODE, Code.SET_MOVE_ROUTE, Code.CALL_COMMON_EVENT})
_PAST_WALLS = frozenset({Move.JUMP, Move.THROUGH_ON, Move.SCRIPT})


class Effects:
    """Reads commands for their effects. A call has the effects of the common event, and of all that it calls."""

    def __init__(self, common_events: Mapping[int, CommonEvent]) -> None:
        self.common_events = common_events
        self._of_call: dict[int, Effect] = {}
        callers = defaultdict(set)
        for common in common_events.values():
            self._of_call[common.id] = self.of(common.commands)
            for command in common.commands:
                if command.code == Code.CALL_COMMON_EVENT:
                    callers[command.parameters[0]].add(common.id)
        # Common events may call each other in a ring, so effects spread to callers until nothing changes.
        changed = list(common_events)
        while changed:
            called = changed.pop()
            for caller in callers[called]:
                if self._of_call[called] not in self._of_call[caller]:
                    self._of_call[caller] |= self._of_call[called]
                    changed.append(caller)

    def of(self, commands: Iterable[EventCommand]) -> Effect:
        effects = Effect.NONE
        for command in commands:
            if command.code in _TELLING_CODES:
                effects |= self.of_command(command)
        return effects

    def of_command(self, command: EventCommand) -> Effect:
        if command.code == Code.CALL_COMMON_EVENT:
            return self._of_call.get(command.parameters[0], Effect.NONE)
        if command.code == Code.SET_MOVE_ROUTE:
            return _of_route(*command.parameters[:2])
        return _BY_CODE.get(command.code, Effect.NONE)


def _of_route(character: int, route: MoveRoute) -> Effect:
    effects = Effect.NONE
    if Move.SWITCH_ON in route.codes or Move.SWITCH_OFF in route.codes:
        effects |= Effect.SETS_SWITCH
    if character == PLAYER and route.changes_cell:
        effects |= Effect.MOVES_PLAYER
    if character == PLAYER and not route.codes.isdisjoint(_PAST_WALLS):
        effects |= Effect.FREES_PLAYER
    return effects
