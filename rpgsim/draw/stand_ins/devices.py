"""Drawings of the objects that events show.

An object opens or is thrown by turning: `stage` is 0 facing down, then 1 left, 2 right and 3 up.
"""

from rpgsim.draw.pictures import Colour
from rpgsim.draw.stand_ins import furniture, scenery
from rpgsim.draw.stand_ins.pen import DARK, FIRE, GOLD, IRON, LINEN, STONE, WOOD, Pen
from rpgsim.draw.stand_ins.textures import shade


def door(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    margin = pen.width // 8 if pen.width > 32 else 0
    pen.box(shade(WOOD, -0.3), margin, 0, pen.width - margin, 1.0, radius=2)
    pen.patch((*DARK, 90), margin + 3, 3, -margin - 3, 1.0)
    left = margin + 3
    right = left + max((pen.width - 2 * left) * (3 - stage) // 3, 3)
    pen.box(shade(WOOD, 0.1), left, 3, right, 1.0)
    if stage < 3:
        pen.box(shade(WOOD, -0.1), left + 3, 7, right - 3, 0.45)
        pen.spot(GOLD, right - 7, 0.56, right - 2, pen.height * 9 // 16 + 5)


def chest(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    pen.box(shade(colour, -0.25), 3, 15, 29, 30, radius=2)
    pen.patch(DARK, 5, 9, 27, 19)
    lid = 17 - 3 * stage
    pen.box(colour, 3, max(lid - 11, 0), 29, lid + 1, radius=4)
    for x in (7, 22):
        pen.patch(GOLD, x, max(lid - 10, 1), x + 3, lid)
        pen.patch(GOLD, x, 19, x + 3, 29)
    pen.box(GOLD, 13, lid - 3, 19, lid + 4)


def lever(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    tip = 7 + 6 * stage
    pen.line(shade(IRON, -0.3), (16, 23), (tip, 9), width=3)
    pen.oval(colour, tip - 4, 4, tip + 5, 13)
    pen.box(STONE, 5, 20, 27, 30, radius=4)


def button(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    pen.box(STONE, 3, 6, 29, 30, radius=3)
    pen.oval(shade(colour, -0.45), 7, 11, 25, 26)
    pen.oval(shade(colour, -0.1 * stage), 7, 7 + stage, 25, 22 + stage)


def flame(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    tip = 13 + 3 * pose
    pen.spot((*GOLD, 50), 2, 3, 30, 31)
    pen.shape(FIRE, (12, 27), (8, 20), (10, 11), (13, 14), (tip, 3), (21, 13), (24, 20), (20, 27))
    pen.spot(shade(GOLD, 0.5), 13, 17 - pose % 2, 20, 27)


def sparkle(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    arm = 7 + 2 * pose
    rays = ((0, -arm), (2, -2), (arm, 0), (2, 2), (0, arm), (-2, 2), (-arm, 0), (-2, -2))
    pen.shape(shade(GOLD, 0.7), *((16 + x, 16 + y) for x, y in rays))


def crystal(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    scenery.crystal(pen, shade(colour, 0.2 - 0.15 * stage))


def sigil(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    scenery.sigil(pen, shade(colour, 0.2 * stage))


def boulder(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    scenery.rock(pen, STONE)


def coffin(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    furniture.coffin(pen, shade(colour, -0.3))


def cart(pen: Pen, colour: Colour, stage: int, pose: int) -> None:
    pen.box(WOOD, 2, 14, 30, 26)
    pen.box(LINEN, 4, 3, 28, 17, radius=6)
    for x in (4, 18):
        pen.oval(shade(colour, -0.3), x, 21, x + 10, 31)
