"""Where a mover can go."""

from collections.abc import Collection

import numpy as np

from rpgsim.game.map import GameMap
from rpgsim.game.world import World
from rpgsim.geometry import OFF_MAP
from rpgsim.passage.grids import Bits, Mask
from rpgsim.passage.movers import Mover
from rpgsim.search.components import Components
from rpgsim.search.graph import Graph


def reach_from_player(game: World, mover: Mover = Mover.PLAYER) -> Mask:
    """The cells that this kind of mover could get to from the player's cell, with every blocker as a wall."""
    return reach(game.map, game.map.passage.steps_for(mover), walls_for(game.map, mover), [game.player.index])


def walls_for(game_map: GameMap, mover: Mover) -> set[int]:
    """The indexes of the cells on which somebody is in that mover's way now."""
    return set(np.flatnonzero(game_map.blocked_cells(mover)).tolist())


def reach(game_map: GameMap, edges: Bits, walls: Collection[int], starts: Collection[int]) -> Mask:
    """The cells that can be walked to from any of `starts`. A start may be a wall."""
    starts = [cell for cell in starts if cell != OFF_MAP]
    if game_map.passage.regions:
        return _flood(Graph(game_map.geometry, edges), walls, starts).reshape(edges.shape)
    areas, graph = Components(game_map.geometry, edges, walls), Graph(game_map.geometry, edges)
    beside = (cell + offset for cell in starts for _, offset, _ in graph.links_of(cell))
    wanted = {areas.label(cell) for cell in (*starts, *(cell for cell in beside if cell not in walls))}
    is_wanted = np.zeros(edges.size, np.bool_)  # There are no more labels than cells.
    is_wanted[list(wanted)] = True
    reached: Mask = is_wanted.take(areas.labels())
    return reached


def _flood(graph: Graph, walls: Collection[int], starts: list[int]) -> Mask:
    """Slower than labelling areas, but right where a region's rule makes a step one-way."""
    reached, is_open = np.zeros(graph.geometry.size, np.bool_), np.ones(graph.geometry.size, np.bool_)
    is_open[list(walls)] = False
    frontier = np.array(starts, np.intp)
    while frontier.size:
        reached[frontier], is_open[frontier] = True, False
        beside = graph.neighbours_of(frontier)
        frontier = np.unique(beside[is_open[beside]])
    return reached
