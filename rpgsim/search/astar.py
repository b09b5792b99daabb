"""A*, run backward from the goal so that it can be resumed for anyone who asks."""

import sys
from collections import defaultdict
from collections.abc import Sequence

from rpgsim.search.graph import DIAGONAL_COST, STRAIGHT_COST, Graph

UNLIMITED = sys.maxsize
WALL = 0
_DIAGONAL_SAVING = 2 * STRAIGHT_COST - DIAGONAL_COST


class Search:
    """Finds the cost from cells to `goal`, looking toward `aim` first. With no aim it is Dijkstra's.

    Entering a cell costs the step times the cell's factor. A route may begin on a `WALL` but never enters one.
    """

    def __init__(
        self, graph: Graph, goal: int, aim: int | None, factors: Sequence[int] | None = None
    ) -> None:
        self.graph = graph
        self.goal = goal
        self.factors = factors or b"\1" * graph.geometry.size
        self.cost = {goal: 0}
        """G of every cell seen. It is final once the cell is closed."""
        self.closed: dict[int, int] = {}
        """F of every expanded cell, in the order of expansion."""

        geometry = graph.geometry
        aim_x, aim_y = (None, None) if aim is None else geometry.position(aim)
        self._columns_away = _distances(geometry.width, aim_x, geometry.loop_x)
        self._rows_away = _distances(geometry.height, aim_y, geometry.loop_y)

        # The open list is a stack of cells for each F: lowest F first, then last pushed.
        self._level = self.estimate(goal)
        self._stack = [goal]
        self._later: defaultdict[int, list[int]] = defaultdict(list)

    @property
    def exhausted(self) -> bool:
        """Whether every cell with a route is closed."""
        return not self._stack and not self._later

    def estimate(self, cell: int) -> int:
        """H: the cost between the cell and the aim if nothing stood in the way."""
        y, x = divmod(cell, self.graph.geometry.width)
        across, along = self._columns_away[x], self._rows_away[y]
        return STRAIGHT_COST * (across + along) - (
            _DIAGONAL_SAVING * min(across, along) if self.graph.diagonal else 0
        )

    def settle(
        self, cell: int, *, ties: bool = True, budget: int = UNLIMITED, max_cost: int = UNLIMITED
    ) -> bool:
        """Resume until the cell's cost is known and, with `ties`, every route that is as cheap.

        Gives up after expanding `budget` cells, or once the cost is sure to be over `max_cost`.
        """
        closed = self.closed
        stop_at = min(len(closed) + budget, UNLIMITED)
        max_level = UNLIMITED if max_cost == UNLIMITED else max_cost + self.estimate(cell)
        while cell not in closed or (ties and self._stack and closed[cell] == self._level):
            if not self._stack:
                if not self._later:
                    return False
                self._level = min(self._later)
                self._stack = self._later.pop(self._level)
            if len(closed) >= stop_at or self._level > max_level:
                return False
            self._expand_level(stop_at, None if ties else cell)
        return self.cost[cell] <= max_cost

    def next_steps(self, cell: int) -> dict[int, int]:
        """Each direction on a cheapest known route from `cell`, with the cell that it leads to."""
        cost, factors = self.cost, self.factors
        here = cost.get(cell)
        steps = {}
        for direction, offset, step in self.graph.links[self.graph.kinds[cell]]:
            there = cell + offset
            if there in cost and factors[there] != WALL and cost[there] + step * factors[there] == here:
                steps[direction] = there
        return steps

    def _expand_level(self, stop_at: int, wanted: int | None) -> None:
        cost, closed, factors = self.cost, self.closed, self.factors
        level, stack, later = self._level, self._stack, self._later
        links, kinds, diagonal = self.graph.links, self.graph.kinds, self.graph.diagonal
        columns_away, rows_away, width = self._columns_away, self._rows_away, self.graph.geometry.width
        while stack:
            cell = stack.pop()
            if cell in closed:
                continue  # It was pushed again at a lower cost, and expanded then.
            closed[cell] = level
            if factor := factors[cell]:
                here = cost[cell]
                for _, offset, step in links[kinds[cell]]:
                    there = cell + offset
                    g = here + step * factor
                    if there not in cost or g < cost[there]:
                        cost[there] = g
                        # This is `estimate`, written out because a call here would cost a third of the search.
                        across, along = columns_away[there % width], rows_away[there // width]
                        f = g + STRAIGHT_COST * (across + along)
                        if diagonal:
                            f -= _DIAGONAL_SAVING * (min(along, across))
                        (stack if f == level else later[f]).append(there)
            if cell == wanted or len(closed) >= stop_at:
                return


def _distances(length: int, aim: int | None, loops: bool) -> list[int]:
    """How many cells each position on an axis is from the aim."""
    if aim is None:
        return [0] * length
    if not loops:
        return [*range(aim, 0, -1), *range(length - aim)]
    from_zero = [*range(length // 2 + 1), *range((length - 1) // 2, 0, -1)]
    return from_zero[length - aim :] + from_zero[: length - aim]
