"""What the exported script costs on the engine's stock scripts, in CPU seconds. Drawing is not counted.

It needs Ruby and RPGSIM_ENGINE.
"""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from rpgsim.scenario.scenario import Scenario
from rpgsim.scenario.scenario_file import read_scenario, scenario_json
from rpgsim.scripts.report import ChaseScript, export_script
from tests.oracle.engine_scripts import ORACLE, RUBY, stock_scripts
from tests.script.engine import SCRIPT, Case
from tests.support.paths import ENGINE
from tests.support.scenes import scene

RUNS = 3
_PACING = "D64 U64 " * 24


def measure() -> dict[str, float]:
    scenario = read_scenario(ENGINE / "traces/31_path_two_islands_off.json")
    islands = Case(ENGINE, replace(scenario, frames=3000, input=_PACING))
    figures = {}
    for name, refresh in (("islands", False), ("islands_refreshing", True)):
        stock = _frame_seconds(islands, None, refresh=refresh)
        first, *later = _frame_seconds(islands, SCRIPT, refresh=refresh)
        figures |= {
            f"{name}_first_search_s": first,
            f"{name}_stock_frame_s": fmean(stock[1:]),
            f"{name}_script_frame_s": fmean(later),
            f"{name}_frame_ratio": fmean(later) / fmean(stock[1:]),
        }
    with TemporaryDirectory() as folder:
        script = Path(folder, "always_awake.rb")
        script.write_text(export_script(ChaseScript("always")))
        frames = _frame_seconds(Case.of(_large_map(), Path(folder, "large")), script)
    return figures | {
        "large_worst_frame_s": max(frames),
        "large_worst_later_frame_s": max(frames[1:]),
        "large_mean_frame_s": fmean(frames),
    }


def _large_map():
    """500x500 rooms, split by a river. Chasers are near and far, on both banks."""
    rows = [
        ["#" if (x % 20 == 0 or y % 20 == 0) and 10 not in (x % 20, y % 20) else "." for x in range(500)]
        for y in range(500)
    ]
    for row in rows:
        row[405] = "~"
    for x in (5, 245, 275, 395, 495):
        for y in (5, 245, 275, 495):
            rows[y][x] = "C"
    rows[250][250] = "P"
    return scene(" ".join(map("".join, rows)), Scenario(frames=1500, input=_PACING, commands=False))


def _frame_seconds(case, script, *, refresh=False):
    """Every run plays the same frames, so the least time for each is the one that was least disturbed."""
    job = {"project": str(case.project), "scenario": scenario_json(case.scenario), "refresh": refresh}
    command = [RUBY, "--disable-gems", Path(__file__).with_suffix(".rb"), ORACLE, stock_scripts()]
    command += [script] if script else []
    runs = [json.loads(subprocess.check_output(command, input=json.dumps(job), text=True)) for _ in range(RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:36}{value:.6f}")
