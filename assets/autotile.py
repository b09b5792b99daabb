"""The geometry of a floor autotile's block, so that whatever is painted on it joins in all 48 shapes.

A block is 2x3 cells: a lone cell, a cell with four notches, and below them a patch of 2x2 cells.
"""

import numpy as np

from .canvas import CELL, Mask, Picture, tiled

WIDTH, HEIGHT = 2 * CELL, 3 * CELL
_QUARTER = CELL // 2

_Y, _X = np.indices((HEIGHT, WIDTH))
_LONE = (_Y < CELL) & (_X < CELL)
_NOTCHED = (_Y < CELL) & (_X >= CELL)
_IN_PATCH = _Y >= CELL
_HAS_UPRIGHT_BORDER = _LONE | _IN_PATCH & ((_X < _QUARTER) | (_X >= WIDTH - _QUARTER))
_HAS_LEVEL_BORDER = _LONE | _IN_PATCH & ((_Y < CELL + _QUARTER) | (_Y >= HEIGHT - _QUARTER))
_IS_UPPER = _Y % CELL < _QUARTER
_FROM_SIDE = _QUARTER - abs(_X % CELL + 0.5 - _QUARTER)
_FROM_END = _QUARTER - abs(_Y % CELL + 0.5 - _QUARTER)

INTERIOR: Mask = _IN_PATCH & ~_HAS_UPRIGHT_BORDER & ~_HAS_LEVEL_BORDER
"""The quarters that have the same autotile all round them."""

# How far a border strays, pixel by pixel along a cell. It is 0 wherever two quarters meet.
STRAIGHT = "0000000000000000"
WAVY = "0011110000011100"
TUFTED = "0102100001201010"
LEAFY = "0001100000110000"


def block(texture: Picture) -> Picture:
    return tiled(texture, WIDTH, HEIGHT)


def inside(top: float, side: float, bottom: float, edge: str = STRAIGHT, radius: float = 5) -> Mask:
    """What lies within the given margins, with corners rounded to `radius` as far as a quarter has room."""
    stray = np.array([int(digit) for digit in edge])
    margin_x = side + stray[_Y % CELL]
    margin_y = np.where(_IS_UPPER, top, bottom) + stray[_X % CELL]
    depth_x = np.where(_HAS_UPRIGHT_BORDER, _FROM_SIDE - margin_x, CELL)
    depth_y = np.where(_HAS_LEVEL_BORDER, _FROM_END - margin_y, CELL)
    round_x = np.clip(_QUARTER - margin_x, 0.5, radius)
    round_y = np.clip(_QUARTER - margin_y, 0.5, radius)
    within_borders = np.maximum(1 - depth_x / round_x, 0) ** 2 + np.maximum(1 - depth_y / round_y, 0) ** 2 <= 1
    in_notch = _NOTCHED & ((_FROM_SIDE * margin_y) ** 2 + (_FROM_END * margin_x) ** 2 < (margin_x * margin_y) ** 2)
    result: Mask = within_borders & ~in_notch
    return result


def fill(canvas: Picture, where: Mask, texture: Picture) -> None:
    canvas[where] = block(texture)[where]
