"""Measuring, and the rows of the report."""

import time
from dataclasses import dataclass

import numpy as np

REPEATS = 3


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
