"""What a backward search leaves behind: from each cell, the best ways on."""

from collections.abc import Iterator
from functools import cache
from typing import Protocol

from rpgsim.geometry import DIAGONALS, STRAIGHT, toward
from rpgsim.search.graph import Graph


class Field(Protocol):
    """Anything that knows the best next steps toward one goal, such as a `Search` or a `Flood`."""

    graph: Graph
    goal: int

    def cost_in_steps(self, cell: int) -> int:
        """What the cheapest route from a known cell costs, counting a plain straight step as 1."""

    def next_steps(self, cell: int) -> dict[int, int]:
        """Each direction that lies on a cheapest route from `cell`, with the cell that it leads to."""


def follow(field: Field, cell: int) -> Iterator[tuple[int, int]]:
    """A cheapest route as (direction, cell entered). Among equals it heads for the goal."""
    geometry = field.graph.geometry
    width, (goal_x, goal_y) = geometry.width, geometry.position(field.goal)
    while steps := field.next_steps(cell):
        if len(steps) == 1:
            (direction,) = steps
        else:
            for direction in by_preference(*geometry.offset(cell % width, cell // width, goal_x, goal_y)):
                if direction in steps:
                    break
        cell = steps[direction]
        yield direction, cell


def by_preference(sx: int, sy: int) -> tuple[int, ...]:
    """Every direction: those that a greedy walker tries at this offset, then the rest in the graph's order."""
    return _followed_by_the_rest(toward(sx, sy))


@cache
def _followed_by_the_rest(first: tuple[int, ...]) -> tuple[int, ...]:
    return *first, *(other for other in (*STRAIGHT, *DIAGONALS) if other not in first)
