"""Drawings of what furnishes a room. Each fills the pen's picture, however many tiles that is."""

from rpgsim.draw.pictures import Colour
from rpgsim.draw.stand_ins.pen import BLUE, DARK, FIRE, GLASS, GOLD, IRON, LEAVES, LINEN, RED, STONE, WOOD, Pen
from rpgsim.draw.stand_ins.textures import shade

_WARES = (RED, BLUE, GOLD, LEAVES, LINEN)


def bed(pen: Pen, colour: Colour) -> None:
    pen.box(WOOD, 1, 2, -1, -1, radius=3)
    pen.box(LINEN, 2, 8, -2, -5)
    for x in range(0, pen.width, 32):
        pen.box(shade(LINEN, 0.8), x + 6, 10, x + 26, 20, radius=4)
    pen.box(colour, 2, 0.38, -2, -5, radius=2)
    pen.patch(shade(colour, 0.5), 3, 0.4, -3, 0.47)


def table(pen: Pen, colour: Colour) -> None:
    for left, right in ((4, 9), (-9, -4)):
        pen.box(shade(WOOD, -0.3), left, -14, right, -1)
    pen.box(shade(colour, -0.2), 1, 6, -1, -7, radius=4)
    pen.box(shade(colour, 0.25), 1, 2, -1, -10, radius=4)


def stool(pen: Pen, colour: Colour) -> None:
    for left, right in ((9, 13), (-13, -9)):
        pen.box(shade(WOOD, -0.3), left, -14, right, -3)
    pen.oval(shade(colour, 0.2), 6, -24, -6, -9)


def chair(pen: Pen, colour: Colour) -> None:
    left, right = pen.width // 5, -(pen.width // 5)
    for x in (left, right - 4):
        pen.box(shade(WOOD, -0.3), x, -10, x + 4, -1)
    pen.box(WOOD, left, 0.25, right, -10, radius=5)
    pen.box(shade(colour, -0.15), left + 3, 0.32, right - 3, -14, radius=3)
    pen.box(shade(colour, 0.2), left - 1, -19, right + 1, -7, radius=3)


def _carcass(pen: Pen, colour: Colour) -> int:
    """The body of a cupboard or shelf. Returns where its front begins."""
    top = pen.height // 5 - 5
    pen.box(colour, 0, top, 1.0, -1)
    pen.patch(shade(colour, 0.3), 1, top + 1, -1, top + 7)
    return top + 9


def cupboard(pen: Pen, colour: Colour) -> None:
    top = _carcass(pen, colour)
    for left, right, knob in ((3, 0.5, pen.width // 2 - 4), (0.5, -3, pen.width // 2 + 2)):
        pen.box(shade(colour, -0.12), left, top, right, -4)
        pen.patch(GOLD, knob, (top + pen.height) // 2 - 4, knob + 2, (top + pen.height) // 2)


def drawers(pen: Pen, colour: Colour) -> None:
    for y in range(_carcass(pen, colour), pen.height - 11, 10):
        pen.box(shade(colour, -0.12), 3, y, -3, y + 9)
        pen.patch(GOLD, 0.42, y + 4, 0.58, y + 6)


def bookcase(pen: Pen, colour: Colour) -> None:
    for y in range(_carcass(pen, colour), pen.height - 14, 14):
        pen.patch(shade(colour, -0.65), 3, y, -3, y + 12)
        for x in range(4, pen.width - 6, 4):
            pen.patch(_WARES[(x // 4 + y) % 5], x, y + 1 + (x + y) % 3, x + 3, y + 12)


def shelf(pen: Pen, colour: Colour) -> None:
    for y in range(_carcass(pen, colour), pen.height - 14, 14):
        pen.patch(shade(colour, -0.55), 3, y, -3, y + 12)
        for x in range(5, pen.width - 8, 8):
            ware = (LINEN, GLASS, GOLD)[(x + y) % 3]
            pen.patch(ware, x, y + 6, x + 6, y + 12, radius=2)
            pen.patch(ware, x + 2, y + 3, x + 4, y + 6)


def piano(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, -0.3), 0.12, 6, 0.88, -1, radius=2)
    pen.patch(colour, 0.14, 8, 0.86, 16)
    pen.box(LINEN, 0.14, -26, 0.86, -14)
    for x in range(pen.width // 6, pen.width * 5 // 6, 5):
        pen.patch(DARK, x, -25, x + 2, -19)


def sink(pen: Pen, colour: Colour) -> None:
    cupboard(pen, WOOD)
    pen.box(shade(colour, 0.5), 0, 1, 1.0, 19)
    pen.box(GLASS, 6, 6, -6, 16, radius=4)
    pen.patch(IRON, 15, 2, 18, 9)


def hearth(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 0.08, 0.15, 0.92, -1)
    pen.box(shade(colour, 0.3), 0.04, 0.12, 0.96, 0.3)
    pen.box(DARK, 0.26, 0.45, 0.74, -1, radius=5)
    pen.shape(FIRE, (0.38, -4), (0.42, 0.68), (0.48, 0.76), (0.54, 0.58), (0.62, -4))


def clock(pen: Pen, colour: Colour) -> None:
    middle = pen.height // 2
    pen.box(colour, 8, middle - 8, -8, middle + 16, radius=2)
    pen.oval(LINEN, 6, middle - 14, -6, middle + 6)
    pen.line(DARK, (16, middle - 10), (16, middle - 4), (20, middle - 2))
    pen.spot(GOLD, 13, middle + 8, 19, middle + 14)


def mirror(pen: Pen, colour: Colour) -> None:
    pen.oval(colour, 4, 0.18, -4, 0.82)
    pen.oval(GLASS, 7, 0.23, -7, 0.77)
    pen.line(LINEN, (12, 0.52), (19, 0.38), width=2)


def window(pen: Pen, colour: Colour) -> None:
    top, bottom = pen.height // 2 - 11, pen.height // 2 + 11
    pen.box(colour, 5, top, -5, bottom, radius=2)
    pen.patch(GLASS, 8, top + 3, -8, bottom - 3)
    pen.line(colour, (15, top + 1), (15, bottom - 2), width=2)
    pen.line(colour, (6, 0.5), (-7, 0.5), width=2)


def curtain(pen: Pen, colour: Colour) -> None:
    for x in range(0, pen.width, 8):
        pen.box(shade(colour, 0.12 * (x // 8 % 2)), x, 3, x + 9, -3, radius=3)
    pen.box(WOOD, 0, 1, 1.0, 5)


def banner(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (6, 5), (-7, 5), (-7, 0.8), (0.5, 0.66), (6, 0.8))
    pen.spot(GOLD, 12, 0.3, -12, 0.45)
    pen.box(WOOD, 3, 3, -3, 7)


def painting(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 3, 5, -3, -6)
    pen.box(GLASS, 6, 8, -6, -9)
    pen.shape(LEAVES, (7, -10), (0.42, 0.4), (0.58, 0.58), (0.68, 0.5), (-8, -10))


def paper(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 8, 6, -8, -7)
    for y in range(10, pen.height - 10, 4):
        pen.line(IRON, (11, y), (-12, y))


def book(pen: Pen, colour: Colour) -> None:
    pen.box(LINEN, 9, 10, -8, -8)
    pen.box(colour, 8, 7, -8, -11)
    pen.patch(GOLD, 12, 11, -12, 13)


def cup(pen: Pen, colour: Colour) -> None:
    pen.spot(shade(colour, -0.6), 17, 12, 25, 20, width=2)
    pen.box(colour, 10, 10, 21, 22, radius=3)
    pen.patch(shade(WOOD, -0.3), 12, 12, 19, 14)


def bottle(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 14, 4, 19, 14)
    pen.box(colour, 11, 11, 22, 25, radius=3)
    pen.patch(LINEN, 12, 16, 21, 20)


def dish(pen: Pen, colour: Colour) -> None:
    pen.oval(LINEN, 5, 8, -5, -7)
    pen.oval(colour, 10, 11, -10, -12)


def weapon(pen: Pen, colour: Colour) -> None:
    pen.shape(shade(colour, 0.5), (10, 19), (23, 5), (27, 4), (26, 8), (13, 22))
    pen.line(shade(WOOD, -0.3), (5, 26), (11, 20), width=4)
    pen.line(GOLD, (7, 16), (15, 24), width=3)


def clothes(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (11, 5), (20, 5), (29, 13), (25, 17), (22, 14), (23, 27), (8, 27), (9, 14), (6, 17), (2, 13))
    pen.spot(shade(colour, -0.5), 13, 4, 19, 9)


def toy(pen: Pen, colour: Colour) -> None:
    for box in ((8, 3, 14, 9), (18, 3, 24, 9), (8, 15, 24, 28), (9, 5, 23, 18)):
        pen.oval(colour, *box)
    for x in (13, 18):
        pen.patch(DARK, x, 10, x + 2, 12)


def casket(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 7, 10, -7, -8, radius=2)
    pen.line(shade(colour, -0.5), (8, 15), (-9, 15))
    pen.patch(LINEN, 15, 14, 18, 18)


def barrel(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 3, 3, -3, -1, radius=9)
    for y in (15, -9):
        pen.patch(IRON, 4, y, -4, y + 2)
    pen.oval(shade(colour, 0.3), 5, 1, -5, 12)


def pot(pen: Pen, colour: Colour) -> None:
    pen.oval(colour, 3, 6, -3, -1)
    pen.oval(shade(colour, 0.3), 8, 2, -8, 12)
    pen.spot(DARK, 11, 4, -11, 9)


def sack(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (9, 3), (-10, 3), (0.5, 14))
    pen.box(colour, 4, 10, -4, -2, radius=9)
    pen.patch(shade(WOOD, -0.4), 12, 9, -12, 12)


def crate(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, 0.15), 1, 1, -1, -1)
    pen.box(shade(colour, -0.15), 5, 5, -5, -5)
    pen.line(shade(colour, 0.25), (6, 6), (-8, -7), width=3)
    pen.line(shade(colour, 0.25), (-8, 6), (6, -7), width=3)


def coffin(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, (0.3, 1), (0.7, 1), (-2, 0.28), (0.72, -2), (0.28, -2), (1, 0.28))
    pen.line(GOLD, (0.48, 0.18), (0.48, 0.62), width=2)
    pen.line(GOLD, (0.32, 0.32), (0.66, 0.32), width=2)


def rug(pen: Pen, colour: Colour) -> None:
    pen.patch(colour, 3, 5, -3, -5)
    pen.patch(shade(colour, 0.4), 6, 8, -6, -8)
    pen.patch(colour, 8, 10, -8, -10)


def stairs(pen: Pen, colour: Colour, light: float = 0.35) -> None:
    for step, y in enumerate(range(0, pen.height, 8)):
        tread = shade(colour, light - 0.1 * (step % 4))
        pen.patch(tread, 0, y, 1.0, y + 6)
        pen.patch(shade(tread, -0.4), 0, y + 6, 1.0, y + 8)


def descent(pen: Pen, colour: Colour) -> None:
    stairs(pen, colour, light=-0.3)


def doorway(pen: Pen, colour: Colour) -> None:
    pen.box(colour, 1, 1, -1, pen.height + 12, radius=12)
    pen.patch(DARK, 4, 4, -4, pen.height + 12, radius=10)


def bars(pen: Pen, colour: Colour) -> None:
    for x in range(2, pen.width, 8):
        pen.box(colour, x, 2, x + 4, -1)
    for y in (4, -8):
        pen.box(shade(colour, 0.2), 0, y, 1.0, y + 4, radius=0)


def railing(pen: Pen, colour: Colour) -> None:
    for x in range(3, pen.width, 11):
        pen.box(colour, x, -22, x + 5, -3)
    pen.box(shade(colour, 0.25), 0, -25, 1.0, -18, radius=0)


def banister(pen: Pen, colour: Colour) -> None:
    pen.box(shade(colour, 0.2), 12, 0, 20, 1.0)
    for top, bottom in ((0, 10), (-10, 1.0)):
        pen.box(colour, 10, top, 22, bottom, radius=3)


def block(pen: Pen, colour: Colour) -> None:
    """Something solid, of no known kind."""
    pen.box(shade(colour, -0.24), 2, 2, -2, -2, radius=5)
    pen.patch(shade(colour, 0.15), 3, 3, -3, -11, radius=4)


def drum(pen: Pen, colour: Colour) -> None:
    """Something solid and round, of no known kind."""
    pen.box(shade(colour, -0.24), 2, 4, -2, -2, radius=11)
    pen.oval(shade(colour, 0.15), 2, 2, -2, -10)


def trinket(pen: Pen, colour: Colour) -> None:
    """Something small, of no known kind."""
    pen.shape(shade(STONE, 0.4), (16, 8), (24, 16), (16, 24), (8, 16))
    pen.spot(colour, 13, 13, 20, 20)
