"""The traces recorded from the engine's own scripts, as test cases."""

import gzip
import json
from functools import cache

import pytest

from rpgsim.data.project import open_project
from rpgsim.scenario.scenario_file import read_scenario
from tests.support.paths import ENGINE, PLAYED, real_files

project_at = cache(open_project)


def made_up(pattern, project=ENGINE):
    return [pytest.param(path, id=path.stem) for path in sorted(project.glob(pattern))]


def project_of(path):
    return project_at(path.parents[2] if path.parents[1].name == "recorded" else path.parents[1])


def scenario_of(path):
    return read_scenario(path.with_name(path.name.partition(".")[0] + ".json"))


def read_lines(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.splitlines()]


PLAYED_TRACES = made_up("traces/*.jsonl", PLAYED)
TRACES = made_up("traces/*.jsonl") + PLAYED_TRACES + real_files("*/recorded/traces/*.jsonl.gz")
TRACES += real_files("*/recorded/saves/*.jsonl.gz")
