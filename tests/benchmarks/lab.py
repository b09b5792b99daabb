"""How soon the lab answers on the real games' chases. The goal is the chaser's own cell, so it must be passed."""

import json
import resource
import subprocess
import sys
from collections import Counter
from statistics import median

from rpgsim.data.project import open_project
from rpgsim.lab.escape import answers_so_far
from rpgsim.lab.goals import ReachCell
from rpgsim.scenario.scenario_file import parse_scenario
from tests.benchmarks.timing import NO_GAMES, Row, milliseconds
from tests.support.paths import REAL, ROOT


def escape():
    if REAL is None:
        yield Row("escape", NO_GAMES)
        return
    # In a process of its own, so that the peak of memory is its own.
    lines = subprocess.run([sys.executable, "-m", __name__], cwd=ROOT, check=True, capture_output=True).stdout
    for pace, seconds, results, megabytes in map(json.loads, lines.splitlines()):
        verdicts = ", ".join(f"{number} {result}" for result, number in results.items())
        yield Row(
            f"The first answer of `escape`, {pace}, on {len(seconds)} real chases",
            f"median {median(seconds):.2f} s, worst {max(seconds):.1f} s, {megabytes} MB; {verdicts}",
            "1 s, 10 s, 500 MB",
            median(seconds) <= 1 and max(seconds) <= 10 and megabytes <= 500,
        )


def _measure(walk):
    seconds, results = [], Counter()
    for chase in map(json.loads, (REAL / "chases.jsonl").read_text("utf-8").splitlines()):
        project, scenario = open_project(REAL / chase["project"]), parse_scenario(chase["scenario"])
        answers = answers_so_far(project, scenario, ReachCell(scenario.chasers[0]), walk=walk, modes=["astar"])
        seconds.append(milliseconds(lambda: results.update([next(answers)[1].result])) / 1e3)  # noqa: B023
    return "walking" if walk else "dashing", seconds, results, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


if __name__ == "__main__":
    for walk in (False, True):
        print(json.dumps(_measure(walk)))
