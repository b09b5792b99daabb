"""Saves to test with: the made-up project's own, with their contents changed."""

import shutil

from rpgsim.data.project import open_project
from rpgsim.data.rvdata import marshal
from rpgsim.data.saves import files
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario
from tests.support.paths import PLAYED

MATCHING, STALE, IN_BOAT, FAST, MID_EVENT, MID_EVENT_STALE = (f"Save{slot:02}.rvdata2" for slot in range(1, 7))


def copy_of_played(folder):
    return shutil.copytree(PLAYED, folder / "game", ignore=shutil.ignore_patterns("traces", "scripted", "saving"))


def loaded(name, **scenario):
    return Game(open_project(PLAYED), Scenario(save=name, **scenario))


def contents_of(name):
    data = (PLAYED / name).read_bytes()
    return marshal.load_next(data, marshal.load_next(data, 0)[1])[0]


def stand_in(monkeypatch, contents):
    """Make every save read as these contents. Ruby alone can write one, since it is full of links."""
    monkeypatch.setattr(files, "_contents", lambda _: contents)
    monkeypatch.setattr(files, "_read_save", lambda path, _: files._read(path, files.parse_save))
