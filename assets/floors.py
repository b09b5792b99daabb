"""Sheet A5: floors and stairs that are plain tiles."""

from .canvas import CELL, Picture, blank, paste, sketch, tiled
from .palette import SLATE, STONE, WOOD
from .textures import bricks, planks


def darkness() -> Picture:
    return blank(colour=SLATE[0])


def floorboards() -> Picture:
    return planks(WOOD)


def flagstones() -> Picture:
    return bricks(STONE, 8, 8, tone=3, seed=8, joint=1)


def cracked_floor() -> Picture:
    crack = sketch("1........ .11...... ...1..1.. ...011... ..1...1.. ..1....11", STONE)
    return paste(bricks(STONE, 16, 8, tone=2, seed=4, joint=1), crack, 3, 1)


def stairs() -> Picture:
    return tiled(sketch("3 2 2 2 2 1 1 0", STONE), CELL, CELL)
