"""The engine saves in the middle of a recorded scene and loads that save. rpgsim must go on from it as it does."""

import json
import subprocess

import pytest

from rpgsim.data.project import open_project
from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from rpgsim.scenario.scenario_file import parse_scenario
from tests.oracle.engine_scripts import ORACLE, RUBY, needs_engine, stock_scripts
from tests.saves.support import copy_of_played
from tests.support.paths import PLAYED


def engine_trace(project, scenario):
    command = [RUBY, "--disable-gems", ORACLE / "oracle.rb", "--scripts", stock_scripts(), "--calls", "all"]
    done = subprocess.run(
        [*command, project, "trace", "-"], input=json.dumps(scenario), capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def both_traces_after_saving(project, scenario, frame):
    engine_trace(project, scenario | {"frames": frame, "write_save": [frame, "Save09.rvdata2"]})
    going_on = {"version": 2, "chase": "stock", "save": "Save09.rvdata2", "frames": 200, "input": ".20 R40 A1 D32"}
    return list(trace(Game(open_project(project), parse_scenario(going_on)))), engine_trace(project, going_on)


@needs_engine
@pytest.mark.parametrize(
    ("scene", "frame"),
    [
        pytest.param("02_balloons_loop", 30, id="a balloon"),
        pytest.param("03_animations", 10, id="an animation"),
        pytest.param("04_fades_other_map", 20, id="a reserved transfer"),
        pytest.param("07_text_holds_queue", 3, id="an open message"),
        pytest.param("09_password_key_item", 113, id="an open prompt"),
        pytest.param("15_script_characters_route_state", 12, id="instance variables"),
        pytest.param("15_script_characters_route_methods", 26, id="a jump"),
        pytest.param("16_room_to_room", 150, id="a chase in mid-step"),
    ],
)
def test_a_save_made_in_mid_scene(tmp_path, scene, frame):
    scenario = json.loads((PLAYED / f"traces/{scene}.json").read_text("utf-8"))
    ours, theirs = both_traces_after_saving(copy_of_played(tmp_path), scenario, frame)
    assert ours == theirs
