"""Measuring, and the rows of the report."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

REPEATS = 3
SCREEN = (1920, 1080)
NO_GAMES = "not run: RPGSIM_PROJECTS is not set"


@dataclass(frozen=True)
class Row:
    case: str
    figures: str
    target: str = ""
    met: bool | None = None


def milliseconds(work):
    """CPU time of this thread, which other programs on the machine disturb least."""
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1e3


def best_of(work, repeats=REPEATS):
    return min(milliseconds(work) for _ in range(repeats))


def frame_times(new_game, repeats=REPEATS):
    """Each frame's cost. Runs repeat exactly, so the least of several is that frame without the noise."""
    runs = []
    for _ in range(repeats):
        game = new_game()
        runs.append([milliseconds(game.update) for _ in range(game.scenario.frames)])
    return np.min(runs, axis=0)


class Finished(NamedTuple):
    seconds: float
    output: bytes


def in_a_process(*arguments, **variables):
    """Run Python with no screen and no settings. The time is by the wall clock."""
    with TemporaryDirectory() as settings:
        environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "RPGSIM_CONFIG": settings} | variables
        began = time.perf_counter()
        done = subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.PIPE, check=True)
        return Finished(time.perf_counter() - began, done.stdout)
