"""Conditional Branch."""

import operator
from collections.abc import Callable
from functools import partial

from rpgsim.clock import FRAMES_PER_SECOND
from rpgsim.data.codes import ON, Branch, Code
from rpgsim.game.calls.odd_variables import compare
from rpgsim.game.calls.running import run_condition
from rpgsim.game.happenings import Guess
from rpgsim.game.interpreter.commands.actors import actor_test
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.party.actor import Gear

_IN_THE_PARTY = 0
_COMPARISONS = (operator.eq, operator.ge, operator.le, operator.gt, operator.lt, operator.ne)
_AMOUNT_COMPARISONS = {0: operator.ge, 1: operator.le, 2: operator.lt}


def _variable(run: ListRun, given: Parameters) -> bool:
    value, other = run.state.variable(given[0]), run.state.variable(given[2]) if given[1] else given[2]
    if type(value) is int and type(other) is int:
        return bool(_COMPARISONS[given[3]](value, other))
    return compare(run, given[3], value, other)


def _self_switch(run: ListRun, given: Parameters) -> bool:
    is_on = (run.map_id, run.event_id, given[0]) in run.state.self_switches
    return run.event_id > 0 and is_on == (given[1] == ON)


def _amount(held: int, given: Parameters) -> bool:
    holds = _AMOUNT_COMPARISONS.get(given[1])
    return holds is not None and bool(holds(held, given[0]))


def _timer(run: ListRun, given: Parameters) -> bool:
    return run.state.timer_running and _amount(run.state.timer // FRAMES_PER_SECOND, given)


def _actor(run: ListRun, given: Parameters) -> bool:
    if given[1] == _IN_THE_PARTY:
        return given[0] in run.state.party
    if not run.game.scenario.game_data or len(given) < 3:
        return _unknown(run, given)
    return actor_test(run, *given[:3])


def _has_gear(run: ListRun, given: Parameters, *, is_weapon: bool) -> bool:
    if (run.state.weapons if is_weapon else run.state.armors)[given[0]] > 0:
        return True
    includes_equipment = any(given[1:2]) and run.game.scenario.game_data
    return includes_equipment and run.game.party.wears(Gear(is_weapon, given[0]))


def _faces(run: ListRun, given: Parameters) -> bool:
    character = run.character(given[0])
    return character is not None and character.direction == given[1]


def _unknown(run: ListRun, _: Parameters) -> bool:
    run.assume(Guess.CONDITION_FALSE)
    return False


_TESTS: dict[int, Callable[[ListRun, Parameters], bool]] = {
    # A switch that a script call has set to 5, say, is neither ON nor OFF here.
    Branch.SWITCH: lambda run, given: run.state.switch(given[0]) is (given[1] == ON),
    Branch.VARIABLE: _variable,
    Branch.SELF_SWITCH: _self_switch,
    Branch.TIMER: _timer,
    Branch.ACTOR: _actor,
    Branch.CHARACTER: _faces,
    Branch.GOLD: lambda run, given: _amount(run.state.gold, given),
    Branch.ITEM: lambda run, given: run.state.items[given[0]] > 0,
    Branch.WEAPON: partial(_has_gear, is_weapon=True),
    Branch.ARMOR: partial(_has_gear, is_weapon=False),
    Branch.BUTTON: lambda run, given: run.game.keys.holds(given[0]),
    Branch.SCRIPT: lambda run, given: run_condition(run, given[0]),
    Branch.VEHICLE: lambda run, given: run.game.player.vehicle is run.game.vehicles[given[0]],
}


def _conditional_branch(run: ListRun, parameters: Parameters) -> None:
    run.branch = _TESTS.get(parameters[0], _unknown)(run, parameters[1:])
    if not run.branch:
        run.skip_block()


HANDLERS: dict[int, Handler] = {Code.CONDITIONAL_BRANCH: _conditional_branch}
