"""From a Scripts file to the trace that the engine gave with those scripts loaded."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from rpgsim.data.project import open_project
from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from tests.oracle.engine_scripts import ORACLE, RUBY, needs_engine, stock_scripts
from tests.scripts.support import MADE_UP, script
from tests.support.paths import PLAYED, real_files
from tests.support.recordings import made_up, project_at, read_lines, scenario_of

CHECKOUTS = os.environ.get("RPGSIM_GAMES")
TRACES = made_up("scripted/*.jsonl", PLAYED)


def script_for(path):
    return next(each.stem for each in MADE_UP.glob("*.rb") if path.stem.endswith(each.stem))


def played(root, scripts, path):
    project = open_project(root)
    project.scripts = scripts
    return list(trace(Game(project, scenario_of(path))))


@pytest.mark.parametrize("path", TRACES)
def test_a_made_up_script_is_recognised_and_played_exactly(detect, path):
    report = detect(script(script_for(path)))
    assert report.warnings() == []
    assert played(PLAYED, report, path) == read_lines(path)


@needs_engine
@pytest.mark.parametrize("path", TRACES)
def test_a_made_up_script_does_on_the_engine_what_the_real_one_did(path):
    oracle = [RUBY, "--disable-gems", ORACLE / "oracle.rb", "--scripts", stock_scripts(), "--calls", "all"]
    job = ["--extra", MADE_UP / f"{script_for(path)}.rb", PLAYED, "trace", path.with_suffix(".json")]
    lines = subprocess.run([*oracle, *job], check=True, capture_output=True).stdout.splitlines()
    assert list(map(json.loads, lines)) == read_lines(path)


@pytest.mark.skipif(not CHECKOUTS, reason="RPGSIM_GAMES does not name the repositories of the RPGSIM_PROJECTS games")
@pytest.mark.parametrize("path", real_files("*/recorded/scripted/*.jsonl.gz"))
def test_a_real_game_is_played_exactly_from_its_own_scripts(path):
    repository = json.loads(path.with_name("sections.json").read_text("utf-8"))["repository"]
    scripts = project_at(Path(CHECKOUTS) / repository.partition("/")[2]).scripts
    assert played(path.parents[2], scripts, path) == read_lines(path)
