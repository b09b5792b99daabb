"""Traces that were recorded with a third-party script loaded, replayed under the rules that stand for it."""

from dataclasses import replace

import pytest

from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from tests.game.test_clone import shared_parts, traced_through_clones
from tests.support.paths import PLAYED, real_files
from tests.support.recordings import made_up, project_of, read_lines, scenario_of

BY_SCRIPT = {
    "bump": ["bump-while-busy"],
    "parallel_fix": ["parallel-fix"],
    "shake": ["shake-waits"],
    "jitter_fix": ["jitter-fix"],
    "core_engine": ["core-engine", "screen=640x480"],
    "screen_size": ["screen=640x448"],
    "uninhibited": ["awake-tag=<uninhibited>"],
    "mog_anti_lag": ["anti-lag=moghunter"],
    "pearl_anti_lag": ["anti-lag=pearl"],
    "speed_constants": ["dash-bonus=0.7", "speed-base=2.1", "start-speed=3.5"],
    "restrict_region": ["restrict-region"],
    "name_tags": ["name-tags"],
    "corner_safe_diagonal": ["eight-directions=corner-safe"],
    "jv_diagonal": ["eight-directions=plain"],
    "mog_diagonal": ["eight-directions=moghunter"],
    "chase_player": ["chase-player"],
    "mog_sensor": ["sensor=D"],
    "call_event": ["call-event"],
    "route_extras": ["route-extras"],
}
BY_GAME = {
    "almost-heroic": ["screen=384x288"],
    "dragonshadow": ["bump-while-busy", "eight-directions=moghunter", "sensor=D", "anti-lag=moghunter"],
    "legacy-of-sample": ["core-engine", "screen=640x480", "dash-by-default", "call-event"],
    "spring-end": ["region-edits=11:open-if-free,12:closed,13:open", "bump-while-busy", "followers-face-player"],
    "wingcity": ["bump-while-busy"],
}
MADE_UP = made_up("scripted/*.jsonl", PLAYED)


def game_of(path, **changes):
    rules = BY_GAME.get(path.parents[2].name) or next(
        rules for script, rules in BY_SCRIPT.items() if path.stem.endswith(script)
    )
    return Game(project_of(path), replace(scenario_of(path), **{"rules": tuple(rules)} | changes))


@pytest.mark.parametrize("path", MADE_UP + real_files("*/recorded/scripted/*.jsonl.gz"))
def test_the_trace_is_exact(path):
    assert list(trace(game_of(path))) == read_lines(path)


@pytest.mark.parametrize("path", MADE_UP)
def test_the_trace_differs_without_its_rule(path):
    assert list(trace(game_of(path, rules=()))) != read_lines(path)


@pytest.mark.parametrize("path", MADE_UP)
def test_a_clone_keeps_the_state_of_every_rule_to_itself(path):
    game = game_of(path, chase="astar")
    assert traced_through_clones(game_of(path, chase="astar"), 50) == list(trace(game))
    assert shared_parts(game, game.clone()) == []
