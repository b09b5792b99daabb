"""What to say when no route joins two cells: what parts them, and the next best place to go."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rpgsim.analysis.barrier import barrier_between, nearest_cell
from rpgsim.analysis.cause import Cause
from rpgsim.analysis.reach import reach
from rpgsim.analysis.starting import start_cells
from rpgsim.analysis.triggers import Deed, waits_for_player, why_deed_fails
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.chase.routing import RouteQuery
from rpgsim.game.world import World
from rpgsim.geometry import Cell
from rpgsim.passage.movers import Mover
from rpgsim.search.route import Route


@dataclass(frozen=True, slots=True)
class NextBest:
    """Why the goal is out of reach, and where to go instead."""

    causes: tuple[Cause, ...]
    cell: Cell
    route: Route
    starts: GameEvent | None = None
    """The event on the goal, if the player can start it from `cell`."""
    facing: int | None = None
    """Which way to face for that."""


def find_next_best(game: World, query: RouteQuery, mover: Mover, solve: Callable[[RouteQuery], Route]) -> NextBest:
    """For a query that has no route. `solve` finds the route to another goal, with the user's costs."""
    game_map, geometry = game.map, game.map.geometry
    walls = set(np.flatnonzero(query.blocked).tolist())
    own, theirs = (reach(game_map, query.edges, walls, [geometry.index(*end)]) for end in (query.start, query.goal))
    barrier = barrier_between(game, mover, own, theirs & ~own, query.goal)
    causes = [barrier] if barrier else []

    is_party = mover not in (Mover.EVENT, Mover.AIRSHIP)
    for event in game_map.events_at(*query.goal) if is_party else ():
        if event.page is None or not waits_for_player(event.page):
            continue
        spots = [(cell, way) for cell, way in start_cells(event.page, query.goal, game_map.passage) if own[cell[::-1]]]
        routes = [(solve(replace(query, goal=cell)), cell, way) for cell, way in spots]
        if routes:
            route, cell, facing = min(routes, key=lambda each: each[0].cost or 0)
            # Nothing is wrong with a door that starts from the next cell.
            return NextBest(tuple(replace(cause, fix="", what_if=()) for cause in causes), cell, route, event, facing)
        if not query.edges[query.goal[::-1]] and (failure := why_deed_fails(event, Deed.BUMPS)):
            causes = [replace(each, fix="", what_if=()) if each.fix == failure.fix else each for each in causes]
            causes.append(failure)
    _, cell = nearest_cell(geometry, own, query.goal)
    return NextBest(tuple(causes), cell, solve(replace(query, goal=cell)))
