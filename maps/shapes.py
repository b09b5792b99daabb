"""What the editor works out as the maker paints: autotile shapes, and the shadows of walls."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.tiles import SHEET_IDS, place_of
from rpgsim.draw.map.autotiles import Layout, block_of, outline_of

Layer = NDArray[np.uint16]

FIRST_AUTOTILE = SHEET_IDS["A1"].start
_SIDES = {"L": (-1, 0), "T": (0, -1), "R": (1, 0), "B": (0, 1)}
_CORNERS = {"TL": (-1, -1), "TR": (1, -1), "BR": (1, 1), "BL": (-1, 1)}
_LEFT_HALF = 0b0101

_PAINTED_SHAPES = 47
"""The last of the 48 shows only in the palette."""
FLOOR_SHAPES = [outline for shape in range(_PAINTED_SHAPES) if (outline := outline_of(Layout.FLOOR, shape))]
_FLOOR_SHAPE_OF = {frozenset((*each.borders, *each.notches)): shape for shape, each in enumerate(FLOOR_SHAPES)}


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
    layout = _layout(own)

    def joins(dx: int, dy: int) -> bool:
        other = around[1 + dy][1 + dx]
        if own in SHEET_IDS["A1"] and _layout(other) is Layout.FALL:
            return True
        if dx and layout is Layout.WALL and other in SHEET_IDS["A4"] and _layout(other) is Layout.FLOOR:
            return True  # A face runs on behind the wall top beside it.
        return other == own

    if layout is Layout.FALL:
        return _border_bits("LR", joins)
    if layout is Layout.WALL:
        return _border_bits("LTRB", joins)
    borders = {side for side, step in _SIDES.items() if not joins(*step)}
    notches = {corner for corner, step in _CORNERS.items() if borders.isdisjoint(corner) and not joins(*step)}
    return _FLOOR_SHAPE_OF[frozenset(borders | notches)]


def _border_bits(sides: str, joins: Callable[[int, int], bool]) -> int:
    return sum(1 << bit for bit, side in enumerate(sides) if not joins(*_SIDES[side]))


def _is_water(tiles: Layer) -> NDArray[np.bool_]:
    return (tiles >= FIRST_AUTOTILE) & (tiles < SHEET_IDS["A1"].stop)


def _layout(tile_id: int) -> Layout | None:
    place = place_of(tile_id)
    return None if place is None or place.shape is None else block_of(place.sheet, place.index).layout
