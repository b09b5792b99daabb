"""The parts that need real games or the engine's scripts. Each says so if they are not there."""

from collections import deque
from statistics import median

from rubymarshal.reader import loads

from rpgsim.data.project import open_project
from rpgsim.game.game import Game
from rpgsim.lint.run import check_project
from tests.benchmarks import ruby_script
from tests.benchmarks.timing import NO_GAMES, REPEATS, Row, best_of, milliseconds
from tests.oracle.engine_scripts import ENGINE_PROJECT, RUBY
from tests.support.paths import REAL
from tests.support.recordings import project_of, scenario_of


def check():
    case = "Checking legacy-of-sample"
    if REAL is None:
        yield Row(case, NO_GAMES)
        return
    game = REAL / "legacy-of-sample"
    parsing = best_of(lambda: [loads(path.read_bytes()) for path in game.glob("Data/*.rvdata2")])
    checking = best_of(lambda: check_project(open_project(game)))
    figures = f"{checking:.0f} ms; parsing alone {parsing:.0f} ms; {checking / parsing:.1f}x"
    yield Row(case, figures, "3x", checking <= 3 * parsing)


def clone():
    """Every recorded scene of the real games, cloned halfway through."""
    case = "A clone of a real scene"
    if REAL is None:
        yield Row(case, NO_GAMES)
        return
    costs = [_clone_and_frame_cost(path) for path in sorted(REAL.glob("*/recorded/traces/*.jsonl.gz"))]
    ratios = [copying / frame for copying, frame in costs]
    micros, typical = median(copying for copying, _ in costs) * 1e3, median(ratios)
    figures = f"median of {len(costs)}: {micros:.0f} µs, or {typical:.1f} of its frames; at most {max(ratios):.1f}"
    yield Row(case, figures, "10 frames", typical <= 10)


def _clone_and_frame_cost(path, times=50):
    game = Game(project_of(path), scenario_of(path))
    deque(game.run(game.scenario.frames // 2), 0)
    copying = best_of(lambda: deque((game.clone() for _ in range(times)), 0)) / times
    twins = [Game(game.project, game.scenario) for _ in range(REPEATS)]
    playing = min(milliseconds(lambda twin=twin: deque(twin.run(), 0)) for twin in twins)
    return copying, playing / twins[0].frame


def script():
    if not (RUBY and ENGINE_PROJECT):
        yield Row("The RGSS3 script", "not run: it needs Ruby and RPGSIM_ENGINE")
        return
    figures = ruby_script.measure()
    for key, case in (("islands", "two islands"), ("islands_refreshing", "two islands, refreshing")):
        ratio, stock = figures[f"{key}_frame_ratio"], figures[f"{key}_stock_frame_s"] * 1e3
        yield Row(f"RGSS3 script, {case}: mean frame", f"{ratio:.2f}x stock ({stock:.3f} ms)", "2x", ratio <= 2)
    for key, case in (("islands", "two islands"), ("rooms", "100x100 rooms"), ("maze", "100x100 corridor")):
        worst = figures[f"{key}_worst_frame_ratio"]
        yield Row(f"RGSS3 script, {case}: worst frame", f"{worst:.0f}x stock", "500x", worst <= 500)
        yield Row(f"RGSS3 script, {case}: map set-up", f"{figures[f'{key}_set_up_s']:.2f} s")
    mean, worst, set_up = (figures[f"large_{key}_s"] * 1e3 for key in ("mean_frame", "worst_frame", "set_up"))
    yield Row("RGSS3 script, 500x500", f"mean {mean:.1f} ms; worst frame {worst:.0f} ms; set-up {set_up:.0f} ms")
