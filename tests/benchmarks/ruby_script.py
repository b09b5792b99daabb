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
from rpgsim.scripts.chase_script import ChaseScript, export_script
from tests.oracle.engine_scripts import ORACLE, RUBY, stock_scripts
from tests.script.engine import SOURCE, Case
from tests.support.paths import ENGINE
from tests.support.scenes import scene

RUNS = 3
_PACING = "D64 U64 " * 24


def measure() -> dict[str, float]:
    scenario = read_scenario(ENGINE / "traces/31_path_two_islands_off.json")
    islands = Case(ENGINE, replace(scenario, frames=3000, input=_PACING))
    figures = {}
    with TemporaryDirectory() as folder:
        script, always_awake = Path(folder, "chase.rb"), Path(folder, "always_awake.rb")
        script.write_text(SOURCE)
        always_awake.write_text(export_script(ChaseScript("always")))
        for name, case, file, refresh in (
            ("islands", islands, script, False),
            ("islands_refreshing", islands, script, True),
            ("rooms", Case.of(_rooms(), Path(folder, "rooms")), always_awake, False),
            ("maze", Case.of(_one_long_corridor(), Path(folder, "maze")), always_awake, False),
        ):
            stock = fmean(_frame_seconds(case, None, refresh=refresh)[2:])
            set_up, *frames = _frame_seconds(case, file, refresh=refresh)
            figures |= {
                f"{name}_set_up_s": set_up,
                f"{name}_stock_frame_s": stock,
                f"{name}_frame_ratio": fmean(frames) / stock,
                f"{name}_worst_frame_ratio": max(frames) / stock,
            }
        set_up, *frames = _frame_seconds(Case.of(_large_map(), Path(folder, "large")), always_awake)
    return figures | {"large_set_up_s": set_up, "large_worst_frame_s": max(frames), "large_mean_frame_s": fmean(frames)}


def _grid_of_rooms(size):
    return [
        ["#" if (x % 20 == 0 or y % 20 == 0) and 10 not in (x % 20, y % 20) else "." for x in range(size)]
        for y in range(size)
    ]


def _rooms():
    """100x100 rooms, with a chaser in each of the three far corners."""
    rows = _grid_of_rooms(100)
    rows[2][2], rows[2][97], rows[97][2], rows[97][97] = "PCCC"
    return scene(" ".join(map("".join, rows)), Scenario(frames=600, input=_PACING, commands=False))


def _one_long_corridor():
    """100x100, and the route visits half of it. Each search must try every cell, which is the worst case."""
    rows = [["#" if x % 2 and y != (99 if x % 4 == 1 else 0) else "." for x in range(100)] for y in range(100)]
    rows[0][0], rows[50][98] = "PC"
    return scene(" ".join(map("".join, rows)), Scenario(frames=200, input=_PACING, commands=False))


def _large_map():
    """500x500 rooms, split by a river. Chasers are near and far, on both banks."""
    rows = _grid_of_rooms(500)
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
