"""One route from one cell to another."""

from collections.abc import Sequence
from dataclasses import dataclass

from rpgsim.search.astar import UNLIMITED, Search
from rpgsim.search.field import follow
from rpgsim.search.graph import Graph


@dataclass(frozen=True, slots=True)
class Route:
    """The result of one search: the steps, their cost, and how many cells were expanded."""

    steps: tuple[int, ...] | None
    """Directions in walking order. This and `cost` are `None` if there is no route."""
    cost: int | None
    expanded: int
    over_budget: bool = False


def find_route(
    graph: Graph,
    start: int,
    goal: int,
    factors: Sequence[int] | None = None,
    *,
    backward: Graph | None = None,
    dijkstra: bool = False,
    max_cost: int = UNLIMITED,
) -> Route:
    search = Search(graph, goal, None if dijkstra else start, factors, backward)
    if not search.settle(start, ties=False, max_cost=max_cost):
        return Route(None, None, len(search.closed), over_budget=not search.exhausted)
    steps = tuple(direction for direction, _ in follow(search, start))
    return Route(steps, search.cost[start], len(search.closed))
