"""The parts that need real games or the engine's scripts. Each says so if they are not there."""

from rubymarshal.reader import loads

from rpgsim.data.project import open_project
from rpgsim.lint import check_project
from tests.benchmarks import ruby_script
from tests.benchmarks.timing import Row, best_of
from tests.oracle.engine_scripts import ENGINE_PROJECT, RUBY
from tests.support.paths import REAL

NO_GAMES = "not run: RPGSIM_PROJECTS is not set"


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


def script():
    if not (RUBY and ENGINE_PROJECT):
        yield Row("The RGSS3 script", "not run: it needs Ruby and RPGSIM_ENGINE")
        return
    figures = ruby_script.measure()
    for key, case in (("islands", "two islands"), ("islands_refreshing", "two islands, refreshing")):
        first, ratio = figures[f"{key}_first_search_s"], figures[f"{key}_frame_ratio"]
        yield Row(f"RGSS3 script, {case}: first search", f"{first:.3f} s", "0.1 s", first <= 0.1)
        stock = figures[f"{key}_stock_frame_s"] * 1e3
        yield Row(f"RGSS3 script, {case}: later frames", f"{ratio:.2f}x stock ({stock:.3f} ms)", "2x", ratio <= 2)
    mean, worst, later = (figures[f"large_{key}_frame_s"] * 1e3 for key in ("mean", "worst", "worst_later"))
    yield Row("RGSS3 script, 500x500", f"mean {mean:.1f} ms; first frame {worst:.0f} ms; worst later {later:.0f} ms")
