"""Each way out is played on the engine's own scripts, with the chase script where the chasers use A*."""

import pytest

from rpgsim.game.game import Game
from rpgsim.lab.goals import ReachCell
from tests.lab.support import answer, random_scene
from tests.oracle.engine_scripts import needs_engine
from tests.script.engine import DEFAULTS, Case, Engine


@needs_engine
@pytest.mark.parametrize("mode", ["astar", "stock"])
def test_each_escape_replays(mode, tmp_path):
    replayed = 0
    with Engine(DEFAULTS if mode == "astar" else None) as engine:
        for seed in range(30):
            game, goal, dash = random_scene(seed, mode)
            if way := answer(game, ReachCell(goal), mode, walk=not dash, states=2_000).way:
                lines = engine.play(Case.of(Game(game.project, way.scenario), tmp_path / str(seed)))
                arrivals = [each["frame"] for each in lines if each.get("id") == 0 and (each["x"], each["y"]) == goal]
                assert arrivals == [way.scenario.frames]
                assert not any("start" in each for each in lines)
                replayed += 1
    assert replayed >= 10
