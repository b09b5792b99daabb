"""Drawings of monsters and animals, 32 units square.

`glance` is -1 facing left, 0 down, 1 right and `None` up. `stride` is -1, 0 or 1.
"""

from rpgsim.draw.pictures import Colour
from rpgsim.draw.stand_ins.pen import DARK, GOLD, LINEN, RED, Pen
from rpgsim.draw.stand_ins.props import SHADOW
from rpgsim.draw.stand_ins.textures import shade


def brute(pen: Pen, colour: Colour, glance: int | None, stride: int) -> None:
    """Horned, with a maw and long clawed arms."""
    pen.spot(SHADOW, 3, 26, 29, 32)
    for x, swing in ((8, stride), (17, -stride)):
        pen.box(shade(colour, -0.4), x, 23, x + 7, 30 + swing, radius=2)
    for x, swing in ((0, -stride), (25, stride)):
        for claw in (x + 1, x + 4):
            pen.shape(LINEN, (claw, 22 + swing), (claw + 1, 27 + swing), (claw + 2, 22 + swing))
        pen.box(shade(colour, -0.25), x, 11 + swing, x + 7, 24 + swing, radius=3)
    pen.box(shade(colour, -0.1), 5, 9, 27, 27, radius=8)
    middle = 16 + 3 * (glance or 0)
    for side in (-1, 1):
        pen.shape(LINEN, (middle + 7 * side, 9), (middle + 11 * side, 0), (middle + 3 * side, 5))
    pen.box(colour, middle - 8, 4, middle + 8, 20, radius=6)
    if glance is None:
        for y in (13, 17, 21):
            pen.shape(LINEN, (14, y + 3), (16, y), (18, y + 3))
        return
    _glare(pen, middle, 9)
    pen.patch(DARK, middle - 5, 14, middle + 5, 18, radius=1)
    for x in (middle - 4, middle - 1, middle + 2):
        pen.patch(LINEN, x, 14, x + 2, 16)


def villain(pen: Pen, colour: Colour, glance: int | None, stride: int) -> None:
    """Cloaked and hooded."""
    pen.spot(SHADOW, 4, 26, 28, 32)
    pen.shape(shade(colour, -0.5), (10, 13), (21, 13), (27 + stride, 29), (16, 27), (4 + stride, 29))
    pen.shape(shade(colour, -0.35), (16, 0), (25, 8), (24, 17), (7, 17), (6, 8))
    if glance is not None:
        middle = 16 + 3 * glance
        pen.patch(DARK, middle - 6, 7, middle + 6, 16, radius=3)
        _glare(pen, middle, 9)


def ghost(pen: Pen, colour: Colour, glance: int | None, stride: int) -> None:
    pen.spot(SHADOW, 8, 28, 24, 32)
    hem = [(26 - 4 * step, 23 + 4 * ((step + stride) % 2)) for step in range(6)]
    pen.shape(shade(colour, 0.6), (6, 9), (9, 4), (13, 2), (19, 2), (23, 4), (26, 9), *hem)
    if glance is not None:
        for x in (11 + 3 * glance, 18 + 3 * glance):
            pen.spot(DARK, x, 9, x + 4, 15)


def animal(pen: Pen, colour: Colour, glance: int | None, stride: int) -> None:
    fur = shade(colour, 0.3)
    pen.spot(SHADOW, 4, 26, 28, 32)
    half = 11 if glance else 7
    for x, swing in ((17 - half, stride), (11 + half, -stride)):
        pen.box(shade(fur, -0.25), x, 21, x + 4, 29 + swing)
    pen.box(fur, 16 - half, 13, 16 + half, 25, radius=5)
    head = 16 + 8 * (glance or 0)
    for side in (-1, 1):
        pen.shape(shade(fur, -0.25), (head + 6 * side, 11), (head + 5 * side, 3), (head + side, 8))
    pen.oval(fur, head - 7, 6, head + 7, 19)
    if glance != 0:
        tail = 16 - 11 * (glance or 0)
        pen.line(shade(fur, -0.45), (tail, 20), (tail - 3 * (glance or 1), 13), width=2)
    if glance is not None:
        for x, y in ((-4, 10), (2, 10), (-1, 14)):
            pen.patch(DARK, head + x + glance, y, head + x + glance + 2, y + 2)


def _glare(pen: Pen, middle: int, top: int) -> None:
    for side in (-1, 1):
        pen.shape(
            shade(GOLD, 0.4), (middle + 6 * side, top - 1), (middle + side, top + 2), (middle + 5 * side, top + 3)
        )
        pen.patch(RED, middle + 4 * side - 1, top + 1, middle + 4 * side + 1, top + 2)
