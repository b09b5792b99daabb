"""What the editor works out as the maker paints: autotile shapes, and the shadows of walls."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.tiles import PALETTE_COLUMNS, SHEET_IDS, place_of

Layer = NDArray[np.uint16]

FIRST_AUTOTILE = SHEET_IDS["A1"].start
_SIDES = {"L": (-1, 0), "T": (0, -1), "R": (1, 0), "B": (0, 1)}
_CORNERS = {"TL": (-1, -1), "TR": (1, -1), "BR": (1, 1), "BL": (-1, 1)}
_LEFT_HALF = 0b0101

# Shapes come in runs that share their borders. Within a run, the notched corners count in binary.
_RUNS = {
    "": "TL TR BR BL",
    "L": "TR BR",
    "T": "BR BL",
    "R": "BL TL",
    "B": "TL TR",
    "LR": "",
    "TB": "",
    "LT": "BR",
    "TR": "BL",
    "RB": "TL",
    "LB": "TR",
    **dict.fromkeys(("LTR", "LTB", "LRB", "TRB", "LTRB"), ""),
}
FLOOR_SHAPES = [
    (borders, {corner for bit, corner in enumerate(corners.split()) if count >> bit & 1})
    for borders, corners in _RUNS.items()
    for count in range(2 ** len(corners.split()))
]
"""Each shape's borders and notches."""


def with_shapes(layer: Layer) -> Layer:
    """`layer`, whose autotiles all have shape 0, with each one fitted to its neighbours."""
    shaped = layer.copy()
    # Whatever reaches the map's edge is taken to go on past it.
    padded = np.pad(layer, 1, mode="edge")
    for y, x in np.argwhere(layer >= FIRST_AUTOTILE):
        shaped[y, x] += _shape(padded[y : y + 3, x : x + 3].tolist())
    return shaped


def wall_shadows(ground: Layer) -> Layer:
    """A wall shades the left half of the cell on its right, from its second row down."""
    wall = ground >= SHEET_IDS["A3"].start
    wall_above = np.vstack([wall[:1], wall[:-1]])
    shadows = np.zeros_like(ground)
    shadows[:, 1:][(wall & wall_above)[:, :-1] & ~wall[:, 1:] & ~_is_water(ground[:, 1:])] = _LEFT_HALF
    return shadows


def _shape(around: list[list[int]]) -> int:
    own = around[1][1]

    def joins(dx: int, dy: int) -> bool:
        other = around[1 + dy][1 + dx]
        if own in SHEET_IDS["A1"] and _is_waterfall(other):
            return True
        if dx and _is_wall_block(own) and other in SHEET_IDS["A4"] and not _is_wall_block(other):
            return True  # A face runs on behind the wall top beside it.
        return other == own

    if _is_waterfall(own):
        return _border_bits("LR", joins)
    if _is_wall_block(own):
        return _border_bits("LTRB", joins)
    borders = "".join(side for side, step in _SIDES.items() if not joins(*step))
    notches = {corner for corner in _RUNS[borders].split() if not joins(*_CORNERS[corner])}
    return FLOOR_SHAPES.index((borders, notches))


def _border_bits(sides: str, joins: Callable[[int, int], bool]) -> int:
    return sum(1 << bit for bit, side in enumerate(sides) if not joins(*_SIDES[side]))


def _is_water(tiles: Layer) -> NDArray[np.bool_]:
    return (tiles >= FIRST_AUTOTILE) & (tiles < SHEET_IDS["A1"].stop)


def _is_waterfall(tile_id: int) -> bool:
    place = place_of(tile_id)
    return place is not None and place.sheet == "A1" and place.index >= 5 and place.index % 2 == 1


def _is_wall_block(tile_id: int) -> bool:
    place = place_of(tile_id)
    if place is None:
        return False
    return place.sheet == "A3" or (place.sheet == "A4" and place.index // PALETTE_COLUMNS % 2 == 1)
