"""Autotiles: where a kind's block is on its sheet, and which quarters of it make up a shape."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from rpgsim.data.tiles import PALETTE_COLUMNS

QUARTER = 16
CORNERS = {"TL": (0, 0), "TR": (QUARTER, 0), "BL": (0, QUARTER), "BR": (QUARTER, QUARTER)}
"""Where each quarter is in its cell. A corner's letters are the two sides that it touches."""

FRAMES_PER_STEP = 30
STEPS = 12


class Layout(Enum):
    """How an autotile's block is arranged: 2x3 cells for a floor, 2x2 for a wall, 2x1 for a waterfall."""

    FLOOR = auto()
    WALL = auto()
    FALL = auto()


class Motion(Enum):
    """The phase that a tile shows at each step of the animation."""

    STILL = (0,) * STEPS
    WATER = (0, 1, 2, 1) * 3
    FALL = (0, 1, 2) * 4


@dataclass(frozen=True, slots=True)
class Block:
    """The part of a sheet that one kind of autotile is cut from. `column` and `row` are in cells."""

    column: int
    row: int
    layout: Layout
    motion: Motion = Motion.STILL

    def corner(self, phase: int) -> tuple[int, int]:
        """The block's top-left corner on the sheet, in quarters."""
        if self.motion is Motion.FALL:
            return 2 * self.column, 2 * (self.row + phase)
        return 2 * (self.column + 2 * phase), 2 * self.row


@dataclass(frozen=True, slots=True)
class Outline:
    """The borders and inside corners that an autotile's shape number stands for."""

    borders: str
    """Those of "LTRB" at which the kind ends."""
    notches: tuple[str, ...] = ()
    """The inside corners."""


# Runs of floor shapes that share their borders: the first shape, the borders, the corner of each notch bit.
_FLOOR_RUNS = (
    (0, "", "TL TR BR BL"),
    (16, "L", "TR BR"),
    (20, "T", "BR BL"),
    (24, "R", "BL TL"),
    (28, "B", "TL TR"),
    (32, "LR", ""),
    (33, "TB", ""),
    (34, "LT", "BR"),
    (36, "TR", "BL"),
    (38, "RB", "TL"),
    (40, "LB", "TR"),
    (42, "LTR", ""),
    (43, "LTB", ""),
    (44, "LRB", ""),
    (45, "TRB", ""),
    (46, "LTRB", ""),
)
_PALETTE_SHAPE = 47
_A4_ROWS = (0, 3, 5, 8, 10, 13)

# The block's row for a top or bottom quarter: without a border on that side, then with one.
_ROWS = {
    Layout.FLOOR: {"T": (4, 2), "B": (3, 5)},
    Layout.WALL: {"T": (2, 0), "B": (1, 3)},
    Layout.FALL: {"T": (0, 0), "B": (1, 1)},
}
_COLUMNS = {"L": (2, 0), "R": (1, 3)}


@cache
def block_of(sheet: str, kind: int) -> Block:
    row, column = divmod(kind, PALETTE_COLUMNS)
    match sheet:
        case "A1":
            return _water_block(kind)
        case "A2":
            return Block(2 * column, 3 * row, Layout.FLOOR)
        case "A3":
            return Block(2 * column, 2 * row, Layout.WALL)
        case _:
            return Block(2 * column, _A4_ROWS[row], Layout.WALL if row % 2 else Layout.FLOOR)


def _water_block(kind: int) -> Block:
    if kind < 2:
        return Block(0, 3 * kind, Layout.FLOOR, Motion.WATER)
    if kind < 4:
        return Block(6, 3 * (kind - 2), Layout.FLOOR)
    column, row = 8 * (kind // 4 % 2), 6 * (kind // 8) + 3 * (kind // 2 % 2)
    if kind % 2:
        return Block(column + 6, row, Layout.FALL, Motion.FALL)
    return Block(column, row, Layout.FLOOR, Motion.WATER)


@cache
def outline_of(layout: Layout, shape: int) -> Outline | None:
    """`None` for a shape that the layout does not have."""
    if layout is Layout.FLOOR:
        first, borders, corners = next(run for run in reversed(_FLOOR_RUNS) if run[0] <= shape)
        notches = (corner for bit, corner in enumerate(corners.split()) if (shape - first) >> bit & 1)
        return Outline(borders, tuple(notches))
    sides = "LTRB" if layout is Layout.WALL else "LR"
    if shape >> len(sides):
        return None
    return Outline("".join(side for bit, side in enumerate(sides) if shape >> bit & 1))


@cache
def quarters_of(layout: Layout, shape: int) -> dict[str, tuple[int, int]]:
    """For each corner of the cell, the column and row in the block of the quarter that fills it."""
    outline = outline_of(layout, shape)
    if outline is None:
        return {}
    quarters = {}
    for corner, (x, y) in CORNERS.items():
        level, upright = corner[0], corner[1]
        if shape == _PALETTE_SHAPE:
            quarters[corner] = x // QUARTER, y // QUARTER
        elif corner in outline.notches:
            quarters[corner] = 2 + x // QUARTER, y // QUARTER
        else:
            column = _COLUMNS[upright][upright in outline.borders]
            quarters[corner] = column, _ROWS[layout][level][level in outline.borders]
    return quarters
