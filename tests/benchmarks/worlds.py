"""The benchmark's maps: open ground, rooms, a maze and two islands, at any size."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from rpgsim.data.records import Condition, Event, Map, Page, System
from rpgsim.game.chase.routing import RouteQuery
from rpgsim.game.game import Game
from rpgsim.passage.movers import Mover
from rpgsim.scenario.edits import SetSwitch
from rpgsim.scenario.keys import Keys, format_input
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import CHASER, FLOOR, WALL, WATER, project_of

KINDS = ("open", "rooms", "maze", "islands")
SIDES = (100, 500)
FRAMES = 600
DOORS = 19
_ROOM = 20
_DASH_FRAMES = 8


def open_ground(side, rng):
    """A rock on one cell in twenty."""
    return np.random.default_rng(rng.randrange(2**32)).random((side, side)) >= 0.05


def rooms(side, rng):
    free = np.ones((side, side), bool)
    free[_ROOM::_ROOM] = free[:, _ROOM::_ROOM] = False
    for wall in range(_ROOM, side, _ROOM):
        for room in range(0, side, _ROOM):
            free[wall, room + rng.randrange(1, _ROOM)] = free[room + rng.randrange(1, _ROOM), wall] = True
    return free


def maze(side, rng):
    """Corridors one cell wide, dug depth first, with exactly one way between any two cells."""
    free = np.zeros((side, side), bool)
    free[0, 0], trail = True, [(0, 0)]
    while trail:
        x, y = trail[-1]
        nearby = ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
        if fresh := [(a, b) for a, b in nearby if 0 <= a < side and 0 <= b < side and not free[b, a]]:
            a, b = rng.choice(fresh)
            free[b, a] = free[(y + b) // 2, (x + a) // 2] = True
            trail.append((a, b))
        else:
            trail.pop()
    return free


def islands(side, rng):
    free = np.ones((side, side), bool)
    free[:, side // 2] = False
    return free


@dataclass
class World:
    kind: str
    side: int

    def __post_init__(self):
        self.rng = random.Random(1)
        self.free = dict(zip(KINDS, (open_ground, rooms, maze, islands), strict=True))[self.kind](self.side, self.rng)
        ys, xs = np.nonzero(self.free)
        self.cells = list(zip(xs.tolist(), ys.tolist(), strict=True))
        self.player = min(self.cells, key=lambda c: abs(c[0] - self.side // 2 - 2) + abs(c[1] - self.side // 2))

    def game(self, events=(), **scenario):
        data = np.zeros((4, self.side, self.side), np.uint16)
        data[0] = np.where(self.free, FLOOR, WATER if self.kind == "islands" else WALL)
        numbered = {n: Event(n, "", x, y, pages) for n, ((x, y), pages) in enumerate(events, 1)}
        system = System(start_x=self.player[0], start_y=self.player[1])
        return Game(project_of(Map(1, self.side, self.side, 1, data, numbered), system=system), Scenario(**scenario))

    def crowd(self, chasers, **scenario):
        """Chasers awake all over the map, a door that opens every half second, and a player who never stops."""
        cells = random.Random(2).sample([cell for cell in self.cells if cell != self.player], DOORS + chasers)
        doors = [
            (cell, (Page(), Page(Condition(switches=(n,)), through=True))) for n, cell in enumerate(cells[:DOORS], 1)
        ]
        events = [*doors, *((cell, (CHASER,)) for cell in cells[DOORS:])]
        opening = tuple((30 * n, SetSwitch(n, True)) for n in range(1, DOORS + 1))
        return self.game(events, frames=FRAMES, wake="always", input=self.dash(), edits=opening, **scenario)

    def dash(self):
        """Input that runs from corner to corner of the player's area, with Ctrl held so that no crowd stops it."""
        game, here, steps = self.game(), self.player, []
        reach = sorted(RouteQuery.for_mover(game.map, Mover.PLAYER, here, here).reach(FRAMES))
        while len(steps) * _DASH_FRAMES < FRAMES:
            goal = reach[0] if here == reach[-1] else reach[-1]
            steps += RouteQuery.for_mover(game.map, Mover.PLAYER, here, goal).solve().steps
            here = goal
        return format_input((Keys(step, dash=True, through=True), _DASH_FRAMES) for step in steps)


world = cache(World)
