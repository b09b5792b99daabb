"""Drawings of what stands in a street, a wood or a cave. Each fills the pen's picture, however many tiles that is."""

import math

from rpgsim.draw.pictures import Colour
from rpgsim.draw.stand_ins.pen import BLUE, DARK, GLASS, GOLD, IRON, LEAVES, LINEN, RED, STONE, WOOD, Pen
from rpgsim.draw.stand_ins.textures import shade


def tree(pen: Pen, colour: Colour) -> None:
    pen.box(shade(WOOD, -0.25), 0.38, 0.6, 0.62, -1, radius=2)
    _crown(pen, colour, 0.0, 0.0)


def thicket(pen: Pen, colour: Colour) -> None:
    """A tree among four others, so that each quarter joins the quarters of whole trees beside it."""
    pen.patch(shade(colour, -0.5), 0, 0, 1.0, 1.0)
    for left, top in ((-0.5, -0.5), (0.5, -0.5), (0.0, 0.0), (-0.5, 0.5), (0.5, 0.5)):
        _crown(pen, colour, left, top)


def _crown(pen: Pen, colour: Colour, left: float, top: float) -> None:
    pen.oval(colour, left, top + 0.02, left + 1, top + 0.8)
    pen.spot(shade(colour, 0.15), left + 0.14, top + 0.08, left + 0.72, top + 0.5)
    pen.spot(shade(colour, 0.3), left + 0.26, top + 0.14, left + 0.48, top + 0.28)


def conifer(pen: Pen, colour: Colour) -> None:
    pen.box(shade(WOOD, -0.25), 0.4, 0.7, 0.6, -1)
    for tier, (top, foot, side) in enumerate(((0.35, 0.86, 0.02), (0.16, 0.6, 0.1), (0.01, 0.36, 0.22))):
        pen.shape(shade(colour, 0.1 * tier - 0.1), (0.5, top), (0.98 - side, foot), (side, foot))


def snag(pen: Pen, colour: Colour) -> None:
    """A dead tree."""
    for start, tip in ((0.6, (0.1, 0.25)), (0.48, (0.88, 0.15))):
        pen.line(shade(colour, -0.45), (0.5, start), tip, width=4)
    pen.shape(shade(colour, -0.25), (0.28, -2), (0.44, 0.1), (0.54, 0.1), (0.7, -2))


def bush(pen: Pen, colour: Colour) -> None:
    for light, box in ((0.12, (6, 2, -6, -10)), (-0.1, (1, 11, 0.62, -2)), (0, (0.38, 11, -1, -2))):
        pen.oval(shade(colour, light), *box)


def plant(pen: Pen, colour: Colour) -> None:
    for tip in ((5, 6), (26, 6), (16, 1)):
        pen.shape(colour, (12, 19), tip, (20, 19))
    pen.shape((190, 110, 76), (9, 17), (22, 17), (20, 28), (11, 28))


def grass(pen: Pen, colour: Colour) -> None:
    for x, y in ((9, 14), (22, 26)):
        for lean in (-5, 0, 5):
            pen.line(colour, (x + lean // 3, y), (x + lean, y - 9 + abs(lean) // 2), width=2)


def flowers(pen: Pen, colour: Colour) -> None:
    for x, y in ((5, 5), (19, 9), (10, 18)):
        pen.line(LEAVES, (x + 3, y + 4), (x + 3, y + 11), width=2)
        pen.spot(colour, x, y, x + 8, y + 7)
        pen.patch(GOLD, x + 3, y + 2, x + 5, y + 4)


def vines(pen: Pen, colour: Colour) -> None:
    stem = [(12 + y % 16, y) for y in range(0, pen.height + 1, 8)]
    pen.line(shade(colour, -0.3), *stem, width=2)
    for x, y in stem[:-1]:
        pen.oval(colour, x - 5, y + 1, x + 5, y + 8)


def stump(pen: Pen, colour: Colour) -> None:
    pen.shape(shade(colour, -0.25), (7, 12), (-8, 12), (-3, -4), (2, -4))
    pen.oval(shade(colour, 0.4), 6, 5, -6, 19)
    pen.spot(colour, 11, 9, -11, 15, width=1)


def logs(pen: Pen, colour: Colour) -> None:
    for left, y in ((1, 16), (4, 5)):
        pen.box(shade(colour, -0.2), left, y, -left, y + 12, radius=5)
        pen.oval(shade(colour, 0.4), left, y, left + 10, y + 12)


def rock(pen: Pen, colour: Colour) -> None:
    pen.shape(shade(colour, -0.2), (1, 0.75), (0.2, 0.2), (0.55, 2), (0.85, 0.3), (-2, 0.8), (0.75, -2), (0.2, -2))
    pen.shape(shade(colour, 0.1), (1, 0.75), (0.2, 0.2), (0.55, 2), (0.62, 0.5))


def rubble(pen: Pen, colour: Colour) -> None:
    for x, y, size in ((14, 5, 10), (3, 13, 13), (18, 19, 9)):
        pen.shape(colour, (x, y + size - 2), (x + 3, y), (x + size, y + 2), (x + size, y + size))


def mound(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (1, -4), (0.3, 0.3), (0.5, 0.12), (0.7, 0.3), (-2, -4), (0.5, -2))
    for x, y in ((0.45, 0.35), (0.3, 0.65), (0.6, 0.6)):
        pen.line(shade(colour, -0.35), (x, y), (x + 0.1, y + 0.04), width=2)


def peak(pen: Pen, colour: Colour) -> None:
    pen.shape(shade(colour, -0.2), (0, -2), (0.5, 1), (-1, -2))
    pen.shape(colour, (0, -2), (0.5, 1), (0.56, 0.5), (0.42, -2))


def crystal(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (0.5, 1), (0.82, 0.3), (0.76, 0.75), (0.5, -2), (0.24, 0.75), (0.18, 0.3))
    pen.shape(shade(colour, 0.55), (0.5, 1), (0.56, 0.35), (0.5, -2), (0.24, 0.75), (0.18, 0.3))


def bones(pen: Pen, colour: Colour) -> None:
    pen.line(colour, (4, 27), (27, 21), width=3)
    pen.box(colour, 12, 14, 21, 22)
    pen.oval(colour, 8, 4, 25, 19)
    for x in (12, 18):
        pen.patch(DARK, x, 10, x + 3, 14)


def crack(pen: Pen, colour: Colour) -> None:
    pen.line(colour, (0.45, 0.1), (0.6, 0.35), (0.35, 0.55), (0.55, 0.9), width=2)
    pen.line(colour, (0.6, 0.35), (0.85, 0.45))


def hole(pen: Pen, colour: Colour) -> None:
    pen.oval(colour, 1, 4, -1, -3)
    pen.spot(DARK, 4, 8, -4, -5)


def well(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, -0.2), 1, 8, -1, -1, radius=10)
    pen.oval(shade(colour, 0.2), 1, 2, -1, -8)
    pen.oval(BLUE, 6, 6, -6, -12)


def sign(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, -0.25), 13, 14, 19, -1)
    plaque(pen, colour)


def plaque(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, 0.3), 3, 4, -3, 21, radius=2)
    for y, right in ((9, -8), (14, -13)):
        pen.patch(shade(colour, -0.5), 8, y, right, y + 2)


def grave(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 0.18, 0.08, 0.82, -2, radius=10)
    pen.box(shade(colour, -0.2), 0.06, -9, 0.94, -1)
    pen.patch(shade(colour, -0.5), 0.46, 0.24, 0.54, 0.64)
    pen.patch(shade(colour, -0.5), 0.34, 0.34, 0.66, 0.4)


def pillar(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 6, 4, -6, -4)
    for x in (11, 16, 21):
        pen.line(shade(colour, -0.22), (x, 8), (x, -8))
    for top, bottom in ((1, 9), (-9, -1)):
        pen.box(shade(colour, 0.25), 2, top, -2, bottom, radius=2)


def statue(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, -0.2), 2, 0.74, -2, -1)
    pen.shape(shade(colour, 0.3), (0.18, 0.34), (0.8, 0.34), (0.64, 0.52), (0.74, 0.78), (0.24, 0.78), (0.34, 0.52))
    neck, middle = pen.height // 3 + 1, pen.width // 2
    pen.oval(shade(colour, 0.3), middle - 6, max(neck - 13, 0), middle + 6, neck)


def lamp(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 14, 12, 19, -3)
    pen.box(colour, 9, -8, 24, -1, radius=2)
    pen.box(shade(GOLD, 0.5), 10, 7, 23, 20, radius=3)
    pen.shape(colour, (7, 8), (16, 1), (25, 8))


def bridge(pen: Pen, colour: Colour) -> None:
    pen.patch(shade(colour, 0.25), 0, 0, 1.0, 1.0)
    for y in range(7, pen.height, 8):
        pen.line(shade(colour, -0.1), (0, y), (1.0, y))


def beams(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, -0.25), 12, 0, 20, 0.75)
    pen.box(shade(colour, -0.1), 0, 0, 1.0, 8, radius=0)


def track(pen: Pen, colour: Colour) -> None:
    for y in range(2, pen.height, 8):
        pen.patch(colour, 4, y, -4, y + 3)
    for x in (8, -10):
        pen.patch(IRON, x, 0, x + 2, 1.0)


def sigil(pen: Pen, colour: Colour) -> None:
    """A magic circle."""
    pen.spot(colour, 1, 1, -1, -1, width=2)
    corners = [(0.5 + 0.44 * math.sin(math.tau * n / 6), 0.5 - 0.44 * math.cos(math.tau * n / 6)) for n in range(6)]
    for first in (0, 1):
        pen.line(colour, *corners[first::2], corners[first])


def tent(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (1, -2), (1, 0.5), (0.5, 1), (-2, 0.5), (-2, -2))
    pen.line(shade(colour, -0.3), (1, 0.5), (0.5, 0.42), (-2, 0.5))
    pen.shape(DARK, (0.36, -2), (0.5, 0.6), (0.64, -2))


def roof(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 0, 0, 1.0, 1.0)
    for y in range(7, pen.height, 8):
        pen.line(shade(colour, -0.25), (1, y), (-2, y))


def house(pen: Pen, colour: Colour) -> None:
    for x in range(0, pen.width, 32):
        pen.box(LINEN, x + 4, 0.45, x + 28, -2)
        pen.shape(colour, (x + 1, 0.5), (x + 8, 3), (x + 23, 3), (x + 30, 0.5))
        pen.patch(shade(WOOD, -0.4), x + 9, -12, x + 15, -3)
        pen.patch(GLASS, x + 19, -12, x + 24, -7)


def rampart(pen: Pen, colour: Colour) -> None:
    for x in range(1, pen.width - 8, 11):
        pen.box(shade(colour, 0.2), x, 2, x + 8, 12)
    pen.box(colour, 1, 8, -1, -1)
    for y in range(15, pen.height - 4, 8):
        pen.line(shade(colour, -0.2), (2, y), (-3, y))


def tower(pen: Pen, colour: Colour) -> None:
    rampart(pen, colour)
    pen.patch(DARK, pen.width // 2 - 3, 0.4, pen.width // 2 + 3, 0.6, radius=3)


def castle(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 4, 0.4, -4, -2)
    for left in (0.02, 0.72):
        pen.box(shade(STONE, 0.3), left, 0.28, left + 0.26, -1)
        pen.shape(RED, (left, 0.3), (left + 0.13, 0.02), (left + 0.26, 0.3))
    pen.patch(DARK, 0.4, 0.68, 0.6, -3, radius=3)
