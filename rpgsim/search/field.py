"""What a backward search leaves behind: from each cell, the best ways on."""

from collections.abc import Iterator
from typing import Protocol

from rpgsim.geometry import toward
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
            direction = by_preference(steps, *geometry.offset(cell % width, cell // width, goal_x, goal_y))[0]
        cell = steps[direction]
        yield direction, cell


def by_preference(steps: dict[int, int], sx: int, sy: int) -> list[int]:
    """First the directions that a greedy walker would try at this offset, then the rest in the graph's order."""
    greedy = [direction for direction in toward(sx, sy) if direction in steps]
    return greedy if len(greedy) == len(steps) else greedy + [other for other in steps if other not in greedy]
