"""The searches that all of a map's chasers share."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from rpgsim.game.chase.far_field import FarField
from rpgsim.game.chase.wall_map import WallMap
from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import OFF_MAP
from rpgsim.passage.movers import PLAIN, Gait
from rpgsim.search.astar import UNLIMITED, WALL, Search
from rpgsim.search.field import Field
from rpgsim.search.graph import STRAIGHT_COST

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent
    from rpgsim.game.map import GameMap

CROWDED = 9
"""The cost of a cell under a blocker that can move. Any other costs 1."""
STALE_FRAMES = 16
EXACT_CELLS = 10_000
"""In a region of at most this many cells, every answer is exact."""

# In a larger region only chasers this near get a search, and all searches draw on one allowance of cells.
_NEAR_CELLS, _NEAR_STEPS = 32, 96
_ALLOWANCE_PER_FRAME, _MAX_ALLOWANCE = 180, 3_000


class Answer(Enum):
    NO_ROUTE = auto()
    NOT_YET = auto()
    """There is a route, but the map is too large to have found it by this frame."""


def cell_factors(
    game_map: GameMap, goal: int, *, under_blockers: int, party_blocks: bool, gait: Gait = PLAIN
) -> bytearray:
    """What each cell costs a chaser, as things stand."""
    factors = bytearray(b"\1") * game_map.geometry.size
    for cell in game_map.occupancy.crowd(gait):
        factors[cell] = under_blockers
    for cell in game_map.game.player.party_cells() if party_blocks else ():
        factors[cell] = under_blockers
    for cell in game_map.layout(gait).walls:
        factors[cell] = WALL
    factors[goal] = 1
    return factors


class Navigator:
    def __init__(self, game_map: GameMap, gait: Gait = PLAIN) -> None:
        self._map = game_map
        self._gait = gait
        self._newest_walls: WallMap | None = None
        self._newest_version = -1
        self._layout: WallMap | None = None
        self._version = -1
        self._goal = OFF_MAP
        self._goal_regions: set[int] = set()
        self._exact = True
        self._searches: dict[tuple[int, bool], tuple[Search, int]] = {}
        self._allowance = _MAX_ALLOWANCE
        self._far, self._far_round = FarField(), FarField()
        self.searches_begun = 0
        """For those who measure what a chase costs."""

    def clone(self, game_map: GameMap) -> Self:
        """The searches so far decide later steps, so the clone needs them. It shares each until it must resume it."""
        twin = shallow_copy(self)
        twin._map = game_map
        twin._goal_regions, twin._searches = self._goal_regions.copy(), self._searches.copy()
        for search, _ in self._searches.values():
            search.shared = True
        twin._far, twin._far_round = self._far.clone(), self._far_round.clone()
        return twin

    def update(self) -> None:
        if not self._exact:
            self._allowance = min(self._allowance + _ALLOWANCE_PER_FRAME, _MAX_ALLOWANCE)
            self._far.update()
            self._far_round.update()

    def wall_map(self) -> WallMap:
        """The edges and walls as they are now. Asking changes no chaser's steps."""
        occupancy = self._map.occupancy
        if self._newest_walls is None or self._newest_version != occupancy.version:
            current = WallMap(self._map.passage, occupancy.walls(self._gait), self._gait)
            if self._newest_walls is not None:
                current.inherit_regions(self._newest_walls)
            self._newest_walls, self._newest_version = current, occupancy.version
        return self._newest_walls

    def has_route(self, cell: int, goal: int) -> bool:
        """Whether any route joins two cells that are not neighbours. It costs no search."""
        layout = self._layout
        if layout is None or self._version != self._map.occupancy.version or goal != self._goal:
            layout = self._catch_up(goal)
        if cell in layout.walls:
            return not self._goal_regions.isdisjoint(layout.regions_at(cell))
        return layout.regions.label(cell) in self._goal_regions

    def guide(self, chaser: GameEvent, distance: int) -> Field | Answer:
        """A field that knows the chaser's cheapest routes to the goal for which `has_route` just said yes."""
        give_up = self._map.game.rules.give_up
        if give_up is not None and distance > give_up:
            return Answer.NO_ROUTE
        if not self._exact:
            return self._guide_on_large_map(chaser, distance, give_up)
        if give_up is not None and not self._settled(chaser, 1, give_up):
            return Answer.NO_ROUTE
        return self._settled(chaser, CROWDED) or Answer.NO_ROUTE

    def way_round(self, chaser: GameEvent, distance: int) -> Field | None:
        """A field in which every blocker is a wall, if it has a route for the chaser."""
        search = self._settled(chaser, WALL) if self._exact or distance <= _NEAR_CELLS else None
        if search or self._exact or (distance <= _NEAR_CELLS and self._allowance > 0):
            return search
        # The flood takes a while. If it finds a way, the chaser gets that when it next jams.
        assert self._layout is not None
        party = self._map.game.player.party_cells() if chaser.party_blocks else ()
        blockers = self._layout.walls.union(self._map.occupancy.crowd(self._gait), party)
        return self._far_round.covering(chaser.cell, (self._layout.graph, self._goal, blockers))

    def _guide_on_large_map(self, chaser: GameEvent, distance: int, give_up: int | None) -> Field | Answer:
        assert self._layout is not None
        flood = self._far.covering(chaser.cell, (self._layout.graph, self._goal, self._layout.walls))
        steps = flood.steps[chaser.cell] if flood else distance
        if distance <= _NEAR_CELLS and steps <= _NEAR_STEPS:
            if give_up is None or self._settled(chaser, 1, give_up):
                return self._settled(chaser, CROWDED) or flood or Answer.NOT_YET
            if self._allowance > 0:
                return Answer.NO_ROUTE
        if give_up is not None and steps > give_up:
            return Answer.NO_ROUTE
        return flood or Answer.NOT_YET

    def _catch_up(self, goal: int) -> WallMap:
        layout, self._version = self.wall_map(), self._map.occupancy.version
        if not layout.matches(self._layout):
            self._searches.clear()
        self._layout = layout
        self._goal, self._goal_regions = goal, layout.regions_at(goal)
        self._exact = sum(map(layout.regions.size, self._goal_regions)) <= EXACT_CELLS
        return layout

    def _settled(self, chaser: GameEvent, under_blockers: int, max_steps: int | None = None) -> Search | None:
        search = self._search(chaser, under_blockers)
        before = len(search.closed)
        found = search.settle(
            chaser.cell,
            ties=max_steps is None,
            budget=UNLIMITED if self._exact else self._allowance,
            max_cost=UNLIMITED if max_steps is None else max_steps * STRAIGHT_COST,
        )
        if not self._exact:
            self._allowance -= len(search.closed) - before
        return search if found else None

    def _search(self, chaser: GameEvent, under_blockers: int) -> Search:
        """The shared search of this kind, begun anew if the goal has moved or its view of the crowd is stale."""
        assert self._layout is not None
        key, frame = (under_blockers, chaser.party_blocks), self._map.game.frame
        search, begun = self._searches.get(key, (None, 0))
        if search is None or search.goal != self._goal or frame - begun >= STALE_FRAMES:
            factors = cell_factors(
                self._map, self._goal, under_blockers=under_blockers, party_blocks=key[1], gait=self._gait
            )
            search = Search(self._layout.graph, self._goal, chaser.cell, factors)
            self._searches[key] = search, frame
            self.searches_begun += 1
        elif search.shared and not search.has_settled(chaser.cell):
            search = search.copy()
            self._searches[key] = search, begun
        return search
