"""Switches, variables and the timer."""

import operator
from collections.abc import Callable

from rpgsim.clock import FRAMES_PER_SECOND
from rpgsim.data.codes import ON, Code, GameData, Operand, OtherData
from rpgsim.data.values import Value
from rpgsim.game.calls.limits import MAX_BITS
from rpgsim.game.calls.odd_variables import operate
from rpgsim.game.calls.running import SKIPPED, run_operand
from rpgsim.game.happenings import Guess
from rpgsim.game.interpreter.commands.actors import actor_data
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters

_CONSTANT, _VARIABLE, _RANDOM, _GAME_DATA, _SCRIPT = Operand  # A global is read faster than a member.

_OPERATIONS: tuple[Callable[[int, int], int], ...] = (
    lambda _, operand: operand,
    operator.add,
    operator.sub,
    operator.mul,
    lambda value, operand: value // operand if operand else 0,
    lambda value, operand: value % operand if operand else 0,
)


def _control_switches(run: ListRun, parameters: Parameters) -> None:
    for switch_id in range(parameters[0], parameters[1] + 1):
        run.state.set_switch(switch_id, parameters[2] == ON)


def _control_self_switch(run: ListRun, parameters: Parameters) -> None:
    if run.event_id > 0:
        run.state.set_self_switch((run.map_id, run.event_id, parameters[0]), parameters[1] == ON)


def _control_variables(run: ListRun, parameters: Parameters) -> None:
    first, last, operation, kind, *given = parameters
    if kind == _SCRIPT:
        operand = run_operand(run, given[0])
        if operand is SKIPPED:
            return
    else:
        operand = _operand(run, kind, given)
    for variable_id in range(first, last + 1):
        value = run.state.variable(variable_id)
        if type(value) is int and type(operand) is int:
            value = _OPERATIONS[operation](value, operand)
            if value.bit_length() > MAX_BITS:
                raise run.fault(f"makes variable {variable_id} thousands of digits long")
        else:
            value = operate(run, operation, value, operand)
        run.state.set_variable(variable_id, value)


def _operand(run: ListRun, kind: int, given: list[int]) -> Value:
    if kind == _CONSTANT:
        return given[0]
    if kind == _VARIABLE:
        return run.state.variable(given[0])
    if kind == _RANDOM:
        return given[0] + run.game.random.below(given[1] - given[0] + 1)
    return _game_data(run, given[0], given[1], given[2] if len(given) > 2 else 0) if kind == _GAME_DATA else 0


def _game_data(run: ListRun, subject: int, which: int, detail: int) -> int:
    game, state = run.game, run.state
    match subject:
        case GameData.ITEM | GameData.WEAPON | GameData.ARMOR:
            return (state.items, state.weapons, state.armors)[subject][which]
        case GameData.ACTOR if game.scenario.game_data:
            return actor_data(run, which, detail)
        case GameData.CHARACTER if detail in (3, 4) and game.scenario.game_data:
            character = run.character(which)
            return character.screen_position[detail - 3] if character else 0
        case GameData.CHARACTER if detail in (0, 1, 2):
            character = run.character(which)
            return (character.x, character.y, character.direction)[detail] if character else 0
        case GameData.PARTY:
            return state.party[which] if 0 <= which < len(state.party) else 0
        case GameData.OTHER if OtherData.MAP_ID <= which <= OtherData.TIMER:
            seconds, timer = game.frames_played // FRAMES_PER_SECOND, state.timer // FRAMES_PER_SECOND
            return (game.map.id, len(state.party), state.gold, state.steps, seconds, timer)[which]
        case GameData.OTHER if which in (OtherData.SAVE_COUNT, OtherData.BATTLE_COUNT):
            if game.is_played or game.scenario.game_data or which == OtherData.SAVE_COUNT:
                return state.saves if which == OtherData.SAVE_COUNT else state.battles
    run.assume(Guess.GAME_DATA_ZERO)
    return 0


def _control_timer(run: ListRun, parameters: Parameters) -> None:
    run.state.timer_running = parameters[0] == ON
    if run.state.timer_running:
        run.state.timer = parameters[1] * FRAMES_PER_SECOND


def _get_location_info(run: ListRun, parameters: Parameters) -> None:
    variable_id, kind = parameters[:2]
    x, y = run.values(parameters[2], parameters[3:5])
    game_map = run.game.map
    if kind == 1:
        value = next((event.id for event in game_map.events_at(x, y)), 0)
    elif not game_map.geometry.contains(x, y):
        value = 0
    elif kind == 0:
        value = int(game_map.passage.terrain_tags[y, x])
    elif 2 <= kind <= 4:
        value = int(game_map.data.data[kind - 2, y, x])
    else:
        value = int(game_map.passage.region_ids[y, x])
    run.state.set_variable(variable_id, value)


HANDLERS: dict[int, Handler] = {
    Code.CONTROL_SWITCHES: _control_switches,
    Code.CONTROL_SELF_SWITCH: _control_self_switch,
    Code.CONTROL_VARIABLES: _control_variables,
    Code.CONTROL_TIMER: _control_timer,
    Code.GET_LOCATION_INFO: _get_location_info,
}
