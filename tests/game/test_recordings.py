"""Grids and traces recorded from the engine's own scripts must come out exactly."""

import gzip
import json
from dataclasses import replace
from functools import cache

import pytest

from rpgsim.analysis.grid import grid_json
from rpgsim.data.project import open_project
from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from rpgsim.scenario.scenario import Scenario
from rpgsim.scenario.scenario_file import read_scenario
from tests.support.paths import ENGINE, real_files

project_at = cache(open_project)


def made_up(pattern):
    return [pytest.param(path, id=path.stem) for path in sorted(ENGINE.glob(pattern))]


def project_of(path):
    return project_at(path.parents[2] if path.parents[1].name == "recorded" else ENGINE)


def read_lines(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.splitlines()]


def test_the_made_up_recordings_are_all_here():
    assert (len(made_up("grids/*.json")), len(made_up("traces/*.jsonl"))) == (40, 94)


@pytest.mark.parametrize("path", made_up("grids/*.json") + real_files("*/recorded/grids/*"))
def test_grid(path):
    (recorded,) = read_lines(path)
    scenario = Scenario(map=recorded["map"], switches=tuple(recorded["switches"]), player=(0, 0))
    assert grid_json(Game(project_of(path), scenario)) == recorded


@pytest.mark.parametrize("path", made_up("traces/*.jsonl") + real_files("*/recorded/traces/*.jsonl.gz"))
def test_trace(path):
    scenario = read_scenario(path.with_name(path.name.partition(".")[0] + ".json"))
    assert list(trace(Game(project_of(path), replace(scenario, chase="stock")))) == read_lines(path)
