"""One reachable route, against a pure Python library and a C++ one.

Each is given its grid beforehand, and is timed for the one public call that answers, with all that the call builds.
"""

import random
from functools import partial
from statistics import geometric_mean

import numpy as np
import pyastar2d
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from rpgsim.game.chase.routing import RouteQuery
from rpgsim.passage.movers import Mover
from rpgsim.search.components import Components
from rpgsim.search.graph import Graph
from rpgsim.search.route import find_route
from tests.benchmarks.timing import Row, best_of, milliseconds
from tests.benchmarks.worlds import KINDS, SIDES, world

PAIRS = 12


def time_pairs(place):
    """For each random pair of cells, the milliseconds of rpgsim, its search alone, pathfinding and pyastar2d."""
    game_map, rng = place.game().map, random.Random(3)
    geometry, edges = game_map.geometry, game_map.passage.edges
    graph, regions = Graph(geometry, edges), Components(geometry, edges)
    grid, weights = (
        Grid(matrix=place.free.astype(int).tolist()),
        np.where(place.free, 1, np.inf).astype(np.float32),
    )
    home = regions.label(geometry.index(*place.player))
    cells = [cell for cell in place.cells if regions.label(geometry.index(*cell)) == home]

    def theirs(start, goal, lengths):
        lengths.append(len(AStarFinder().find_path(grid.node(*start), grid.node(*goal), grid)[0]) - 1)

    for start, goal in (rng.sample(cells, 2) for _ in range(PAIRS)):
        ours, lengths = RouteQuery.for_mover(game_map, Mover.PLAYER, start, goal).solve, []
        # The library wipes its whole grid between searches. That is done here, off the clock, in its favour.
        grid.cleanup()
        grid.dirty = False
        python = milliseconds(partial(theirs, start, goal, lengths))
        assert lengths == [len(ours().steps)]
        search = best_of(partial(find_route, graph, geometry.index(*start), geometry.index(*goal)))
        yield best_of(ours), search, python, best_of(partial(pyastar2d.astar_path, weights, start[::-1], goal[::-1]))


def routes():
    every = []
    for side in SIDES:
        for kind in KINDS:
            ours, search, python, native = map(geometric_mean, zip(*time_pairs(world(kind, side)), strict=True))
            every.append((python / ours, native / ours, python / search))
            figures = f"{ours:.2f} ms; pathfinding {python:.1f} ms; pyastar2d {native:.2f} ms"
            yield Row(f"One route, {kind} {side}x{side}", figures)
    python, native, search = map(geometric_mean, zip(*every, strict=True))
    yield Row("One route, geometric mean", f"{python:.1f}x as fast as pathfinding; {native:.2f}x as fast as pyastar2d")
    yield Row("The search alone, on a graph built beforehand", f"{search:.1f}x pathfinding", "10x", search >= 10)
