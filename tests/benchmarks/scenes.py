"""Game frames in real games, without drawing."""

import json
from functools import cache, partial

import numpy as np

from rpgsim.data.project import open_project
from rpgsim.game.chase.navigator import EXACT_CELLS
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario
from rpgsim.scenario.scenario_file import parse_scenario
from tests.benchmarks.timing import NO_GAMES, Row, frame_times
from tests.support.paths import REAL


def scenes():
    if REAL is None:
        yield Row("Real scenes", NO_GAMES)
        return
    project = cache(lambda name: open_project(REAL / name))
    games = [project(path.parent.name) for path in sorted(REAL.glob("*/Game.ini"))]
    sizes = [game.map(number).geometry.size for game in games for number in game.map_infos]
    small = sum(size <= EXACT_CELLS for size in sizes)
    yield Row(f"Maps of {len(games)} real games", f"{small} of {len(sizes)} have at most {EXACT_CELLS:,} cells")

    chases = map(json.loads, (REAL / "chases.jsonl").read_text().splitlines())
    yield _row("real chases", [(project(each["project"]), parse_scenario(each["scenario"])) for each in chases])
    busiest = [max(map(game.map, game.map_infos), key=lambda data: len(data.events)) for game in games]
    dashing = partial(Scenario, frames=600, input="r40 d40 l40 u40 " * 4, commands=False, wake="always")
    yield _row(
        f"maps with the most events, up to {max(len(data.events) for data in busiest)}",
        [(game, dashing(map=data.id)) for game, data in zip(games, busiest, strict=True)],
    )


def _row(case, played):
    runs = [frame_times(partial(Game, project, scenario)) for project, scenario in played]
    means, worst = [run.mean() for run in runs], max(run.max() for run in runs)
    figures = f"mean frame {np.median(means):.3f} ms, or {max(means):.2f} ms in the slowest; worst frame {worst:.1f} ms"
    return Row(f"{len(runs)} {case}", figures, "8 ms", worst <= 8)
