"""A grid as a graph of flat cell indexes."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rpgsim.geometry import BIT, DELTA, DIAGONALS, DOWN, LEFT, RIGHT, STRAIGHT, UP, Geometry

STRAIGHT_COST = 10
DIAGONAL_COST = 14

Link = tuple[int, int, int]
"""A direction, what it adds to the cell's index, and its cost."""

# A cell's *kind* has a bit for each open step and for each border of the map that it lies on.
_BORDER_SHIFT = 4
_STEP_BIT = BIT | {direction: 256 << number for number, direction in enumerate(DIAGONALS)}


class Graph:
    """The steps that can be made from each cell of a grid.

    Cells with the same open sides share one list of steps, `links[kinds[cell]]`, so closed edges and looping cost a
    search nothing. `edges` holds direction bits, and must allow each step both ways.
    """

    def __init__(self, geometry: Geometry, edges: NDArray[np.uint8], diagonal: bool = False) -> None:
        self.geometry = geometry
        self.diagonal = diagonal
        kinds = edges.astype(np.uint16)
        kinds[-1, :] |= BIT[DOWN] << _BORDER_SHIFT
        kinds[:, 0] |= BIT[LEFT] << _BORDER_SHIFT
        kinds[:, -1] |= BIT[RIGHT] << _BORDER_SHIFT
        kinds[0, :] |= BIT[UP] << _BORDER_SHIFT
        if diagonal:
            for direction, (sideways, upright) in DIAGONALS.items():
                either_way = _two_steps(geometry, edges, sideways, upright) | _two_steps(
                    geometry, edges, upright, sideways
                )
                kinds |= either_way * np.uint16(_STEP_BIT[direction])
        self._kinds = kinds.ravel()
        self.kinds = self._kinds.data
        self.links = _links_by_kind(geometry.width, geometry.height, diagonal)

    def links_of(self, cell: int) -> tuple[Link, ...]:
        return self.links[self.kinds[cell]]

    def cells_by_step(self) -> Iterator[tuple[int, NDArray[np.bool_]]]:
        """Each number that a straight step can add to a cell's index, with a mask of the cells that have that step."""
        for bit in BIT.values():
            border = bit << _BORDER_SHIFT
            for kind in (bit, bit | border):  # The second crosses the seam of a looping map.
                if (cells := self._kinds & (bit | border) == kind).any():
                    yield self.links[kind][0][1], cells

    def neighbours_of(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """Every cell one step from any of these, with repeats. A closed side gives the cell itself."""
        offsets = _offsets_by_kind(self.geometry.width, self.geometry.height, self.diagonal)
        return (offsets.take(self._kinds.take(cells), axis=0) + cells[:, None]).ravel()


def _two_steps(geometry: Geometry, edges: NDArray[np.uint8], first: int, second: int) -> NDArray[np.bool_]:
    possible: NDArray[np.bool_] = (edges & BIT[first] != 0) & (geometry.neighbours(edges, first) & BIT[second] != 0)
    return possible


@lru_cache(maxsize=16)
def _links_by_kind(width: int, height: int, diagonal: bool) -> list[tuple[Link, ...]]:
    def link(direction: int, borders: int) -> Link:
        dx, dy = DELTA[direction]
        if dx and borders & BIT[RIGHT if dx > 0 else LEFT]:
            dx -= dx * width
        if dy and borders & BIT[DOWN if dy > 0 else UP]:
            dy -= dy * height
        return direction, dy * width + dx, STRAIGHT_COST if direction in STRAIGHT else DIAGONAL_COST

    by_borders = [[(bit, link(direction, borders)) for direction, bit in _STEP_BIT.items()] for borders in range(16)]
    return [
        tuple(link for bit, link in by_borders[kind >> _BORDER_SHIFT & 0xF] if kind & bit)
        for kind in range(4096 if diagonal else 256)
    ]


@lru_cache(maxsize=16)
def _offsets_by_kind(width: int, height: int, diagonal: bool) -> NDArray[np.intp]:
    sides = len(_STEP_BIT if diagonal else STRAIGHT)
    kinds = _links_by_kind(width, height, diagonal)
    return np.array([[offset for _, offset, _ in links] + [0] * (sides - len(links)) for links in kinds], np.intp)
