"""Which part of a map a surface shows, and how large."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.records import Map
from rpgsim.geometry import Scalar

ZOOM_STEPS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
"""The cell sizes to offer. Any other whole number is drawn just as well."""


@dataclass(frozen=True)
class View:
    """Converts between cells of a map and pixels of a surface."""

    left: float
    """With `top`, the map position in cells of the surface's top-left corner. It may be off the map."""
    top: float
    cell: int
    """Pixels to a cell."""
    size: tuple[int, int]

    @classmethod
    def centred_on(cls, x: float, y: float, cell: int, size: tuple[int, int]) -> "View":
        return cls(x - size[0] / cell / 2, y - size[1] / cell / 2, cell, size)

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The top-left corner in whole pixels from the map's, so that every cell edge is on a pixel."""
        return _whole(self.left * self.cell), _whole(self.top * self.cell)

    def to_px(self, x: float, y: float) -> tuple[int, int]:
        """The pixel of a map point, taken as it is. A cell's centre is at `x + 0.5, y + 0.5`."""
        return _whole(x * self.cell) - self.origin[0], _whole(y * self.cell) - self.origin[1]

    def to_map(self, px: tuple[float, float]) -> tuple[float, float]:
        """The map point under a pixel, neither wrapped nor limited to the map."""
        return (px[0] + self.origin[0]) / self.cell, (px[1] + self.origin[1]) / self.cell

    def cell_at(self, map_record: Map, px: tuple[float, float]) -> tuple[int, int] | None:
        """The cell under a pixel, or `None` off the map."""
        geometry = map_record.geometry
        cell = geometry.wrap(*map(math.floor, self.to_map(px)))
        return cell if geometry.contains(*cell) else None

    def repeats(self, map_record: Map, x: float, y: float) -> list[tuple[float, float]]:
        """Where to draw something that stands at a map point, as points for `to_px`.

        Along a looping axis that is the repeat nearest the view's centre, or every repeat in sight if the
        view is longer than the map.
        """
        xs = self._repeats(x, self.left, self.size[0], map_record.width) if map_record.loop_x else [x]
        ys = self._repeats(y, self.top, self.size[1], map_record.height) if map_record.loop_y else [y]
        return [(x, y) for y in ys for x in xs]

    def columns(self, map_record: Map) -> range:
        """The columns in sight. If the map loops they run past its edges: take them modulo its width."""
        return self._in_sight(self.origin[0], self.size[0], map_record.width, map_record.loop_x)

    def rows(self, map_record: Map) -> range:
        """The rows in sight, like `columns`."""
        return self._in_sight(self.origin[1], self.size[1], map_record.height, map_record.loop_y)

    def map_area(self, map_record: Map) -> tuple[int, int, int, int]:
        """The pixels of the surface that the map covers: left, top, width and height."""
        columns, rows = self.columns(map_record), self.rows(map_record)
        left, top = (max(px, 0) for px in self.to_px(columns.start, rows.start))
        right, bottom = map(min, self.to_px(columns.stop, rows.stop), self.size)
        return (left, top, right - left, bottom - top) if columns and rows else (0, 0, 0, 0)

    def _in_sight(self, start_px: int, length_px: int, cells: int, loops: bool) -> range:
        first, stop = start_px // self.cell, -(-(start_px + length_px) // self.cell)
        return range(first, stop) if loops else range(max(first, 0), min(stop, cells))

    def _repeats(self, position: float, start: float, length_px: int, period: int) -> list[float]:
        length = length_px / self.cell
        if length <= period:
            least = start - (period - length) // 2
            return [position - (position - least) // period * period]
        # One cell more at each end, for whatever is half in sight.
        first = math.ceil((start - 1 - position) / period)
        last = math.floor((start + length + 1 - position) / period)
        return [position + lap * period for lap in range(first, last + 1)]


def wrapped_part(grid: NDArray[Scalar], columns: range, rows: range) -> NDArray[Scalar]:
    """A copy of the cells of a `[y, x]` array in these columns and rows, which may run past its edges."""
    height, width = grid.shape
    if 0 <= rows.start <= rows.stop <= height and 0 <= columns.start <= columns.stop <= width:
        return grid[rows.start : rows.stop, columns.start : columns.stop].copy()
    in_rows = grid.take(np.arange(rows.start, rows.stop) % height, axis=0)
    part: NDArray[Scalar] = in_rows.take(np.arange(columns.start, columns.stop) % width, axis=1)
    return part


def _whole(px: float) -> int:
    # Without the tiny margin, a position such as 7 / 3 cells could come out one pixel short.
    return math.floor(px + 1e-6)
