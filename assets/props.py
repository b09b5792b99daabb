"""Things built or left lying about, for sheet B."""

import numpy as np

from .canvas import CELL, Picture, blank, mirrored, outlined, paste, sketch, standing, tiled
from .palette import BLOSSOM, GOLD, LEAF, RED, SAND, SHADE, STONE, WATER, WOOD


def bridge_north_south() -> Picture:
    drawing = """
        0320444444440320
        0320333233330320
        0320333333230320
        0320111111110320
        0000444444440000
        0440333333330440
        0330323333330330
        0210111111110210
        0210444444440210
        0000333332330000
        0320333333330320
        0320111111110320
        0320444444440320
        0320332333330320
        0320333333330320
        0320111111110320
    """
    return sketch(drawing, WOOD)


def bridge_east_west() -> Picture:
    picture = paste(blank(), tiled(sketch("4331", WOOD), CELL, 11), 0, 3)
    rail = sketch("......0000...... 0000004400000000 3333303203333333 1111102101111111", WOOD)
    paste(picture, blank(CELL, 2, SHADE), 0, 14)
    return paste(paste(picture, rail), rail, 0, 11)


def ladder() -> Picture:
    drawing = """
        ..030000000030..
        ..034444444430..
        ..021111111120..
        ..030......030..
    """
    return paste(paste(blank(), blank(10, CELL, SHADE), 4, 0), tiled(sketch(drawing, WOOD), CELL, CELL))


def barred_ladder() -> Picture:
    """The ladder's foot, with a striped board across the side that is closed."""
    board = outlined(sketch("22**22**22**22 2**22**22**22* ee11ee11ee11ee", RED, STONE))
    return paste(ladder(), board, 0, 11)


def fence(sides: str) -> Picture:
    """A fence along the given sides of the cell: any of N, W, E and S."""
    post = outlined(sketch("44 43 32 32 32 32 21", WOOD), WOOD[0])
    level = tiled(sketch(". . 4 2 0 . 3 1 .", WOOD), CELL, 9)
    level = paste(paste(level, blank(CELL, 1, SHADE), 0, 8), post, 6, 0)
    upright = paste(tiled(sketch("0420", WOOD), 4, CELL), post, 0, 3)
    picture = blank()
    for side, piece, x, y in (
        ("N", level, 0, 0),
        ("W", upright, 0, 0),
        ("E", upright, 12, 0),
        ("S", level, 0, 7),
    ):
        if side in sides:
            paste(picture, piece, x, y)
    return picture


def _boulder() -> Picture:
    drawing = """
        ....44443...
        ..444443332.
        .4443333322.
        .43333332221
        443333322221
        333323222211
        332222122211
        222222211111
        .1122111111.
    """
    return outlined(sketch(drawing, STONE), STONE[0])


def rock() -> Picture:
    return standing(_boulder(), lift=2, shadow=8)


def rock_in_water() -> Picture:
    foam = sketch("4..............4 344..........443 .33444444444433. ...3333..3333...", WATER)
    return paste(paste(blank(), _boulder()[:-2], 1, 3), foam, 0, 10)


def pebbles() -> Picture:
    pebble = sketch(".443. 43332 .1111", STONE)
    return paste(paste(blank(), pebble, 2, 4), pebble[:, 1:], 10, 10)


def starfish() -> Picture:
    return standing(sketch("...3... ...3... 3334332 .23332. ..322.. .32.22. .2...1.", RED), lift=5)


def spray() -> Picture:
    drawing = """
        4*44**4*44**4*4*
        ****************
        **4****4***4****
        *4*4**4*4**44**4
        4434444344443443
        3.3.43.3.34.3.3.
        .4....4....4..4.
        ....3....3......
    """
    return paste(blank(), sketch(drawing, WATER))


def signpost() -> Picture:
    drawing = """
        444444444443
        433333333332
        431131113132
        433333333332
        431113113332
        322222222222
        .....11.....
        .....21.....
        .....32.....
        .....32.....
    """
    return standing(outlined(sketch(drawing, WOOD), WOOD[0]), shadow=5)


def barrel() -> Picture:
    drawing = """
        ..333333..
        .31111113.
        .32222223.
        2433333321
        cddcccbbbb
        3432322121
        3432322121
        3432322121
        cddcccbbbb
        .33232211.
        ..222111..
    """
    return standing(outlined(sketch(drawing, WOOD, STONE), WOOD[0]), shadow=7)


def crate() -> Picture:
    drawing = """
        444444444444
        433333333334
        444444444444
        222222222222
        311111111332
        312222233212
        312223322212
        312332222212
        333111111112
        322222222222
    """
    return standing(outlined(sketch(drawing, WOOD), WOOD[0]), shadow=8)


def window() -> Picture:
    drawing = """
        .111111111.
        .1eed1edc1.
        .1edc1dcc1.
        .111111111.
        .1dcc1ccb1.
        .1ccb1cbb1.
        .111111111.
    """
    flower_box = sketch(".cdC.dC.cd. CcCCdCCcCCC 33333333332 .111111111.", WOOD, BLOSSOM, LEAF)
    return paste(paste(blank(), sketch(drawing, WOOD, WATER), 3, 1), flower_box, 3, 7)


def door() -> Picture:
    drawing = """
        ..00000000..
        .0111111110.
        013323323310
        013323323310
        01bb23323310
        013323323310
        013323323310
        01332332y310
        013323323310
        013323323310
        01bb23323310
        012212212210
        012212212210
        dddddddddddd
        cccccccccccc
    """
    return standing(sketch(drawing, WOOD, STONE), lift=0)


def chimney() -> Picture:
    drawing = "444443 400003 444443 .2221. .3231. .2221. .3321. .2211."
    return paste(paste(blank(), blank(7, 7, SHADE), 7, 8), outlined(sketch(drawing, STONE), STONE[0]), 4, 3)


def banner() -> Picture:
    drawing = """
        cddddddddc
        .11111111.
        .23222221.
        .2322y221.
        .232yyy21.
        .2322y221.
        .23222221.
        .23222221.
        .23222221.
        .2322.221.
        .yy2...yy.
    """
    return standing(outlined(sketch(drawing, RED, GOLD), RED[0]), lift=0)


def pillar() -> Picture:
    capital = sketch("444444444443 444444444443 333333333222 .1111111111.", STONE)
    shaft = tiled(sketch("..34343221..", STONE), 12, 14)
    base = sketch(".4444433322. 444333333222 222222221111", STONE)
    return standing(outlined(np.vstack([capital, shaft, base]), STONE[0]), CELL, 2 * CELL, shadow=8)


def bones() -> Picture:
    skull = outlined(sketch(".444. 44443 4#4#3 .333.", SAND), STONE[0])
    bone = sketch("4....4 .4443. 3....3", SAND)
    return paste(paste(blank(), skull, 2, 3), mirrored(bone), 8, 11)


def coins() -> Picture:
    drawing = """
        .....43.....
        ....4332....
        ..4.33232...
        ...3432221.4
        .343232121..
        ..2121211.32
    """
    return standing(outlined(sketch(drawing, GOLD), GOLD[0]), lift=3)
