"""Breadth-first step counts, filled in a little at a time."""

from array import array
from collections import deque
from collections.abc import Container

from rpgsim.search.graph import Graph

UNREACHED = -1


class Flood:
    """Steps from each cell to `goal`. A route may begin on one of the `walls` but never enters one."""

    def __init__(self, graph: Graph, goal: int, walls: Container[int] = ()) -> None:
        self.graph = graph
        self.goal = goal
        self.walls = walls
        self.steps = array("i", [UNREACHED]) * graph.geometry.size
        self.steps[goal] = 0
        self._frontier = deque([goal])

    @property
    def finished(self) -> bool:
        return not self._frontier

    def advance(self, budget: int) -> None:
        """Expand at most `budget` cells."""
        steps, frontier, walls = self.steps, self._frontier, self.walls
        links, kinds = self.graph.links, self.graph.kinds
        for _ in range(budget):
            if not frontier:
                return
            cell = frontier.popleft()
            further = steps[cell] + 1
            for _, offset, _ in links[kinds[cell]]:
                there = cell + offset
                if steps[there] < 0:
                    steps[there] = further
                    if there not in walls:
                        frontier.append(there)

    def next_steps(self, cell: int) -> dict[int, int]:
        steps = self.steps
        nearer = steps[cell] - 1
        found = {}
        if nearer >= 0:
            for direction, offset, _ in self.graph.links[self.graph.kinds[cell]]:
                there = cell + offset
                if steps[there] == nearer and (there not in self.walls or there == self.goal):
                    found[direction] = there
        return found
