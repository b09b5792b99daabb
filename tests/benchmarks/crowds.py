"""Whole game frames with many chasers, against the path finding alone of two native libraries."""

from functools import partial
from itertools import groupby

import numpy as np
import pyastar2d
import tcod.path

from rpgsim.game.chase.navigator import EXACT_CELLS
from rpgsim.game.trace import trace
from tests.benchmarks.timing import Row, best_of, frame_times, milliseconds
from tests.benchmarks.worlds import FRAMES, KINDS, SIDES, world
from tests.support.scenes import CHASER

CHASERS = 999
_SAMPLE_EVERY = 100


def requests(game):
    """Each (chaser, player) pair of cells from which a chaser stepped, and the cells that the player went through."""
    chasers = [event for event in game.map.events.values() if event.chases]
    steps, stands, before = [], [], [chaser.position for chaser in chasers]
    for _ in game.run():
        now = [chaser.position for chaser in chasers]
        steps += [(old, game.player.position) for old, new in zip(before, now, strict=True) if old != new]
        stands.append(game.player.position)
        before = now
    return steps, [cell for cell, _ in groupby(stands)]


def pyastar2d_mean(free, steps):
    """One search for each step of each chaser. A sample is timed, since all would take minutes."""
    weights, sample = np.where(free, 1, np.inf).astype(np.float32), steps[::_SAMPLE_EVERY]
    total = milliseconds(lambda: [pyastar2d.astar_path(weights, start[::-1], goal[::-1]) for start, goal in sample])
    return total * len(steps) / len(sample) / FRAMES


def tcod_mean_and_worst(free, stands):
    """One field for each move of the player, shared by all chasers. Frames with no move cost it nothing."""
    cost = free.astype(np.int8)

    def field(x, y):
        distance = tcod.path.maxarray(free.shape)
        distance[y, x] = 0
        tcod.path.dijkstra2d(distance, cost, 1, 0, out=distance)

    sample = [best_of(partial(field, *cell)) for cell in stands[::5]]
    return np.mean(sample) * len(stands) / FRAMES, max(sample)


def crowd():
    for side in SIDES:
        for kind in KINDS:
            place, is_exact = world(kind, side), side * side <= EXACT_CELLS
            case = f"{CHASERS} chasers, {kind} {side}x{side}, {'exact' if is_exact else 'flood'}"
            times, (steps, stands) = frame_times(partial(place.crowd, CHASERS)), requests(place.crowd(CHASERS))
            mean, each = times.mean(), pyastar2d_mean(place.free, steps)
            worst, (shared_mean, shared_worst) = times.max(), tcod_mean_and_worst(place.free, stands)
            figures = f"{mean:.2f} ms; pyastar2d {each:.1f} ms; tcod {shared_mean:.2f} ms"
            yield Row(f"{case}: mean", figures, *(() if is_exact else ("15x pyastar2d", each >= 15 * mean)))
            if is_exact:
                target = "8 ms", worst <= 8
            elif kind in ("open", "rooms"):
                target = "2x tcod", shared_worst >= 2 * worst
            else:
                target = "16.7 ms", worst <= 1000 / 60
            yield Row(f"{case}: worst", f"{worst:.1f} ms; tcod {shared_worst:.1f} ms", *target)


def islands():
    """Chasers on the far bank. The first frame, which labels the regions, is given apart."""
    for side in SIDES:
        for chasers in (1, CHASERS):
            place = world("islands", side)
            far = [cell for cell in place.cells if cell[0] < side // 2]
            far.sort(key=lambda cell: abs(cell[0] - place.player[0]) + abs(cell[1] - place.player[1]))
            events = [(cell, (CHASER,)) for cell in far[: 2 * chasers : 2]]
            new = {
                mode: partial(place.game, events, chase=mode, wake="always", input="D64 U64 " * 5)
                for mode in ("astar", "stock")
            }
            ours, stock = frame_times(new["astar"], 7), frame_times(new["stock"], 7)
            same = list(trace(new["astar"]())) == list(trace(new["stock"]()))
            ratio = ours[1:].mean() / stock[1:].mean()
            yield Row(
                f"Two islands {side}x{side}, {chasers} cut off",
                f"{ratio:.2f}x stock ({stock[1:].mean():.3f} ms); first frame {ours[0]:.1f} ms; "
                f"{'the stock trace' if same else 'ANOTHER TRACE'}",
                "1.2x",
                ratio <= 1.2 and same,
            )


def growth():
    def mean(kind, side, chasers):
        return frame_times(partial(world(kind, side).crowd, chasers)).mean()

    for kind in KINDS:
        full = mean(kind, 500, 990)
        by_chasers, by_cells = full / mean(kind, 500, 99), full / mean(kind, 158, 990)
        figures = f"10x chasers: {by_chasers:.1f}x; 10x cells: {by_cells:.1f}x"
        yield Row(f"Growth, {kind}", figures, "10x", max(by_chasers, by_cells) <= 10)
