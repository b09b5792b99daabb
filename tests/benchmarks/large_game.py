"""Checking a game of 800 maps from its files: a made-up one, and a public one if it is there."""

import os
import random
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from rpgsim.data.codes import Code, Move, MoveType, Trigger
from rpgsim.data.project import open_project
from rpgsim.data.records import Condition, Page
from rpgsim.lint.run import report_on
from tests.benchmarks.timing import Row
from tests.lint.support import BATTLE, TALK, does, game, go, mat
from tests.support.scenes import route, save

MAPS, WIDTH, HEIGHT = 800, 40, 30
TARGET_SECONDS = 30
_SAY = ((Code.SHOW_TEXT, "", 0, 0, 2), TALK, TALK)
_ONCE, _DONE = (Code.CONTROL_SELF_SWITCH, "A", 0), Page(Condition(self_switch="A"), through=True)
_WALK = (Code.SET_MOVE_ROUTE, -1, route(*[Move.MOVE_RIGHT] * 4, wait=True))
_EVENTS = {
    "S": (mat(*_SAY * 5, _WALK, *_SAY * 5, _ONCE), _DONE),
    "N": does(*_SAY * 3, move_type=MoveType.RANDOM, move_frequency=3),
    "T": (does(*_SAY, (Code.CHANGE_ITEMS, 1, 0, 0, 1), _ONCE), _DONE),
    "M": does(BATTLE, (Code.ERASE_EVENT,), move_type=MoveType.APPROACH, move_frequency=3, trigger=Trigger.EVENT_TOUCH),
}


def large_check():
    with tempfile.TemporaryDirectory() as folder:
        yield _row(f"Checking a made-up game of {MAPS} maps", save(Path(folder), _made_up_game()))
    if (games := os.environ.get("RPGSIM_GAMES")) and (public := Path(games, "CSI-Forever")).is_dir():
        yield _row("Checking CSI-Forever", public)


def _row(case, folder):
    times = [time.process_time()]
    report = report_on(open_project(folder), progress=lambda *_: times.append(time.process_time()))
    times.append(time.process_time())
    covered, seconds = report.coverage, times[-1] - times[0]
    figures = (
        f"{seconds:.1f} s for {covered.maps_checked} maps, {covered.events:,} events and {covered.cutscenes_played:,} "
        f"cutscenes played; progress at least every {max(b - a for a, b in pairwise(times)):.1f} s"
    )
    return Row(case, figures, f"{TARGET_SECONDS} s", seconds <= TARGET_SECONDS)


def _made_up_game():
    """A chain of rooms, each with two doors, a cutscene, and twenty people, chests and enemies."""
    rng = random.Random(0)
    project = game(*(_room(rng) for _ in range(MAPS)), A=Page(), B=Page(), **_EVENTS)
    for map_id in project.map_infos:
        doors = {"A": mat(go(max(map_id - 1, 1), WIDTH - 2, 5)), "B": mat(go(min(map_id + 1, MAPS), 1, 5))}
        events = project.map(map_id).events
        events.update(
            {each.id: replace(each, pages=(doors[each.name],)) for each in events.values() if each.name in doors}
        )
    return project


def _room(rng):
    rows = [list(symbol * WIDTH) for symbol in "ttw" + "." * (HEIGHT - 3)]
    rows[5][0], rows[5][1], rows[5][10], rows[5][-1] = "APSB"
    spots = rng.sample([(x, y) for x in range(0, WIDTH, 2) for y in range(8, HEIGHT, 2)], 60)
    for (x, y), symbol in zip(spots, "N" * 8 + "T" * 8 + "M" * 4 + "w" * 40, strict=True):
        rows[y][x] = symbol
    return " ".join(map("".join, rows))
