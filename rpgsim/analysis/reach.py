"""Where the player can go, and where no chaser can follow."""

from collections.abc import Collection

import numpy as np

from rpgsim.data.codes import Move, MoveType, Priority
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.game import Game
from rpgsim.game.map import GameMap
from rpgsim.geometry import OFF_MAP, STRAIGHT
from rpgsim.passage.grids import Bits, Mask, Mover
from rpgsim.search.components import Components
from rpgsim.search.graph import Graph


def reach_from_player(game: Game, mover: Mover = Mover.PLAYER) -> Mask:
    """The cells that this kind of mover could get to from the player's cell, with every blocker as a wall."""
    walls = set(np.flatnonzero(game.map.blocked_cells(mover)).tolist())
    return reach(game.map, game.map.passage.edges_for(mover), walls, [game.player.cell])


def safe_spots(game: Game) -> Mask:
    """The cells that the player can reach and no chaser, asleep or awake, can touch.

    Only blockers that stay put count as walls, since any other may step aside.
    """
    game_map, edges = game.map, game.map.passage.edges
    chasers = [event for event in game_map.events.values() if event.is_chaser and not event.erased]
    if any(map(_passes_walls, chasers)):
        return np.zeros(edges.shape, np.bool_)
    others = [event for event in game_map.events.values() if event.is_wall and not event.is_chaser]
    boats = game_map.occupancy.boats
    chased = reach(game_map, edges, boats | {event.cell for event in others}, [event.cell for event in chasers])
    # A bump needs no open edge, so a chaser touches all four cells around any that it can stand on.
    touched = np.logical_or.reduce([chased, *(game_map.geometry.neighbours(chased, side) for side in STRAIGHT)])
    solid = boats | {event.cell for event in others if event.priority is Priority.NORMAL}
    safe: Mask = reach(game_map, edges, solid, [game.player.cell]) & ~touched
    return safe


def reach(game_map: GameMap, edges: Bits, walls: Collection[int], starts: Collection[int]) -> Mask:
    """The cells that can be walked to from any of `starts`. A start may be a wall."""
    starts = [cell for cell in starts if cell != OFF_MAP]
    regions, graph = Components(game_map.geometry, edges, walls), Graph(game_map.geometry, edges)
    beside = (cell + offset for cell in starts for _, offset, _ in graph.links_of(cell))
    wanted = {regions.label(cell) for cell in (*starts, *(cell for cell in beside if cell not in walls))}
    return np.isin(regions.labels(), list(wanted))


def _passes_walls(event: GameEvent) -> bool:
    """Whether it has Through or a jump while it chases, on any page."""
    pages = [page for page in event.data.pages if page.chases]
    routes = [page.move_route for page in pages if page.move_type is MoveType.CUSTOM]
    if event.chases and event.move_route_forcing and event.move_route:
        routes.append(event.move_route)
    by_route = any(route.codes & {Move.THROUGH_ON, Move.JUMP} for route in routes)
    return by_route or any(page.through for page in pages) or (event.chases and event.through)
