"""Sheets A3 and A4: roofs and house walls; the tops and faces of cliffs and ramparts."""

import numpy as np

from .autotile import WAVY, block, fill, inside
from .canvas import CELL, Picture, blank, paste, sketch, tiled
from .palette import LEAF, ROCK, SAND, SHADE, SLATE, STONE, UPLAND, WOOD, Colour, Ramp
from .textures import bricks, grass, grit

_SIDE = 2 * CELL


def _face(texture: Picture, outline: Colour) -> Picture:
    """A wall block that darkens toward its foot and its right end."""
    picture = tiled(texture, _SIDE, _SIDE)
    paste(picture, blank(3, _SIDE, SHADE), _SIDE - 3, 0)
    for height in (5, 2):
        paste(picture, blank(_SIDE, height, SHADE), 0, _SIDE - height)
    picture[:, [0, -1]] = picture[-1] = outline
    return picture


def roof(ramp: Ramp) -> Picture:
    drawing = """
        2333233323332333
        2322232223222322
        2222222222222222
        1221122112211221
        3323332333233323
        2223222322232223
        2222222222222222
        2112211221122112
    """
    picture = tiled(sketch(drawing, ramp), _SIDE, _SIDE)
    picture[:5] = tiled(sketch("00000000 44444443 33333332 22222221 11111111", ramp), _SIDE, 5)
    picture[1:, 1], picture[1:, -2], picture[-3], picture[-2] = ramp[3], ramp[1], ramp[3], ramp[1]
    picture[:, [0, -1]] = picture[-1] = ramp[0]
    return picture


def timbered_wall() -> Picture:
    picture = tiled(grit(SAND, 4, seed=3), _SIDE, _SIDE)
    picture[:2] = WOOD[1]
    picture[-7] = picture[CELL - 1] = WOOD[1]
    picture[CELL - 2] = WOOD[3]
    picture[:, CELL - 1 :: CELL] = picture[:, ::CELL] = WOOD[2]
    picture[-6:] = tiled(bricks(STONE, 8, 3, tone=3, seed=1), _SIDE, 6)
    for left in (0, _SIDE - 4):
        paste(picture, tiled(sketch("1321", WOOD), 4, _SIDE - 6), left, 0)
    paste(picture, blank(_SIDE, 5, SHADE))
    picture[:, [0, -1]] = picture[-1] = WOOD[0]
    return picture


def cliff_top() -> Picture:
    picture = block(grass())
    # The near rim has no line: the face below carries the overhang.
    picture[inside(0, 0, -1, radius=3)] = ROCK[0]
    picture[inside(1, 1, -1, radius=3)] = ROCK[3]
    picture[inside(1, 2, -1, WAVY, 3)] = UPLAND[0]
    picture[inside(2, 3, -1, WAVY, 3)] = UPLAND[4]
    fill(picture, inside(3, 4, -1, WAVY, 3), grass(UPLAND))
    return picture


def cliff_face() -> Picture:
    crags = """
        2134432112443321
        1343332103333321
        1333322113333221
        1333222123332221
        0232221132222210
        1122211443112101
        4311114333211134
        3321043333221343
        3321133332221333
        3221133322221332
        2221123222210232
        2210112222111222
        1114431111443111
        2143332104333321
        2133322113332221
        1113221101222211
    """
    picture = _face(sketch(crags, ROCK), ROCK[0])
    overhang = """
        4444444444444444
        2242214222421242
        1121101112110121
        0010a.a00100a010
        aa0a...aa0aa.a0a
        ..a......a....a.
    """
    paste(picture, tiled(sketch(overhang, UPLAND, ROCK), _SIDE - 2, 6), 1, 0)
    return picture


def rampart_top() -> Picture:
    picture = block(blank(colour=STONE[0]))
    fill(picture, inside(1, 1, 0, radius=0.5), _merlons())
    picture[inside(4, 4, 3, radius=0.5)] = STONE[1]
    fill(picture, inside(6, 5, 3, radius=0.5), bricks(STONE, 8, 8, tone=3, seed=8, joint=1))
    return picture


def _merlons() -> Picture:
    along = np.isin(np.arange(CELL) % 8, (5, 6))
    picture = blank(colour=STONE[4])
    picture[along] = picture[:, along] = STONE[2]
    return picture


def rampart_face() -> Picture:
    picture = _face(bricks(STONE, 8, 4, tone=3, seed=6), STONE[0])
    paste(picture, tiled(sketch("33333113 22222112 11111111", STONE), _SIDE - 2, 3), 1, 0)
    paste(picture, blank(_SIDE, 3, SHADE), 0, 3)
    moss = sketch("..3.........3... .232...3...2323. 12221.222.122221", LEAF)
    return paste(picture, tiled(moss, _SIDE, 3), 0, _SIDE - 3)


def vault_top() -> Picture:
    picture = block(blank(colour=SLATE[0]))
    picture[inside(1, 1, 0, radius=1)] = SLATE[4]
    picture[inside(2, 2, 1, radius=1)] = SLATE[3]
    picture[inside(4, 4, 3, radius=1)] = SLATE[0]
    fill(picture, inside(5, 5, 4, radius=1), blank(colour=SLATE[1]))
    return picture


def vault_face() -> Picture:
    picture = _face(bricks(ROCK, 8, 4, tone=2, seed=2), SLATE[0])
    picture[0] = SLATE[0]
    return paste(picture, blank(_SIDE, 4, SHADE))
