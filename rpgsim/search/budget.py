"""Where a movement budget can take a mover, as in a tactics game."""

import heapq
from collections.abc import Sequence

from rpgsim.search.graph import Graph


def within_budget(graph: Graph, start: int, budget: int, factors: Sequence[int]) -> dict[int, int]:
    """The cost of every cell that costs at most `budget` to walk to.

    This runs forward, unlike `Search`: a route and its reverse enter different cells, so their costs differ.
    """
    costs: dict[int, int] = {}
    frontier = [(0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell in costs:
            continue
        costs[cell] = cost
        for _, offset, step in graph.links_of(cell):
            there = cell + offset
            if there not in costs and (further := cost + step * factors[there]) <= budget:
                heapq.heappush(frontier, (further, there))
    return costs
