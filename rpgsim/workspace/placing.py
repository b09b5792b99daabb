"""Where to put the player, to see what an event does."""

import numpy as np

from rpgsim.analysis.reach import reach
from rpgsim.errors import RpgsimError
from rpgsim.game.characters.event import GameEvent
from rpgsim.geometry import OFF_MAP, Cell
from rpgsim.passage.grids import Mover

_NEAR_STEPS = 6


def cell_near(event: GameEvent) -> Cell:
    """A free cell a few steps away, that the event can walk to if there is one."""
    game_map = event.map
    edges = game_map.passage.steps_for(Mover.EVENT, event.gait)
    free = ~game_map.blocked_cells(Mover.EVENT) & (edges != 0)
    joined = free & reach(game_map, edges, game_map.occupancy.walls(event.gait), [event.cell])
    ys, xs = np.nonzero(joined if joined.any() else free)
    if event.cell == OFF_MAP or not len(xs):
        raise RpgsimError(f"There is no cell to stand on near {event.label}.")
    columns, rows = abs(xs - event.x), abs(ys - event.y)
    best = np.lexsort((rows, abs(columns + rows - _NEAR_STEPS)))[0]
    return int(xs[best]), int(ys[best])
