"""Small drawings that stand on a stand-in's ground. Each has one meaning, whatever its colour."""

import math
from collections.abc import Callable
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from pygame import Surface, draw

from rpgsim.draw.pictures import TILE, Colour, blank
from rpgsim.draw.stand_ins.pen import LEAVES, WOOD
from rpgsim.draw.stand_ins.textures import shade
from rpgsim.draw.theme import WHITE

P = ParamSpec("P")

SHADOW = (0, 0, 0, 60)

_RAILS = {
    "L": (0, 0, 4, TILE),
    "R": (TILE - 4, 0, 4, TILE),
    "T": (0, 0, TILE, 4),
    "B": (0, TILE - 4, TILE, 4),
}


def drawing(paint: Callable[Concatenate[Surface, P], None]) -> Callable[P, Surface]:
    """Turn a function that paints on a blank tile into one that returns the picture."""

    @wraps(paint)
    def picture(*args: P.args, **kwargs: P.kwargs) -> Surface:
        tile = blank()
        paint(tile, *args, **kwargs)
        return tile.premul_alpha()

    return picture


@drawing
def plate(tile: Surface) -> None:
    """Under a thing that is closed on every side."""
    draw.rect(tile, (20, 14, 24, 64), tile.get_rect(), border_radius=4)


@drawing
def sprinkle(tile: Surface, colour: Colour, variety: int) -> None:
    """Open: flowers, cracks, litter."""
    for x, y in ((8, 9), (22, 13), (13, 23)):
        x, y = (x, y) if variety % 2 else (TILE - x, y)
        draw.circle(tile, (*shade(colour, -0.4), 130), (x, y + 1), 3)
        draw.circle(tile, shade(colour, 0.55), (x, y), 2)


@drawing
def canopy(tile: Surface, colour: Colour) -> None:
    """Above characters, who stay visible through it."""
    draw.rect(tile, (*shade(colour, -0.2), 170), tile.get_rect(), border_radius=9)
    for centre in ((11, 12), (21, 22)):
        draw.circle(tile, (*shade(colour, 0.05), 170), centre, 7)


@drawing
def star(tile: Surface) -> None:
    """The editor's mark for a tile above characters."""
    points = [(math.tau * point / 10, 1.4 if point % 2 else 3.6) for point in range(10)]
    draw.polygon(tile, (255, 246, 200, 170), [(26 + r * math.sin(a), 6.5 - r * math.cos(a)) for a, r in points])


@drawing
def ladder(tile: Surface) -> None:
    for y in range(2, TILE, 8):
        tile.fill(shade(WOOD, -0.55), (8, y, 16, 4))
        tile.fill(shade(WOOD, 0.4), (8, y, 16, 2))
    for x in (6, 22):
        tile.fill(shade(WOOD, -0.55), (x, 0, 4, TILE))
        tile.fill(shade(WOOD, 0.25), (x + 1, 0, 2, TILE))


@drawing
def tall_grass(tile: Surface) -> None:
    for x, y in ((8, 13), (24, 15), (8, 29), (23, 31)):
        for lean, height, light in ((-6, 8, -0.15), (6, 8, -0.15), (-2, 12, 0.1), (3, 11, 0.25)):
            draw.polygon(tile, shade(LEAVES, light), [(x - 2, y), (x + lean, y - height), (x + 2, y)])


@drawing
def forest(tile: Surface, colour: Colour) -> None:
    for x, y in ((8, 8), (24, 10), (15, 22)):
        tile.fill(shade(WOOD, -0.4), (x - 1, y + 6, 3, 4))
        draw.circle(tile, shade(colour, -0.35), (x, y), 8)
        draw.circle(tile, colour, (x, y - 1), 7)
        draw.circle(tile, shade(colour, 0.2), (x - 2, y - 3), 3)


@drawing
def mountain(tile: Surface, colour: Colour) -> None:
    draw.polygon(tile, shade(colour, -0.35), [(0, 30), (15, 1), (31, 30)])
    draw.polygon(tile, colour, [(0, 30), (15, 1), (18, 15), (13, 30)])
    draw.polygon(tile, shade(colour, 0.75), [(11, 9), (15, 1), (19, 9), (15, 11)])
    draw.polygon(tile, shade(colour, -0.55), [(0, 30), (15, 1), (31, 30)], 1)


@drawing
def hills(tile: Surface) -> None:
    for x, y in ((1, 5), (13, 18)):
        draw.ellipse(tile, (60, 50, 20, 90), (x, y, 19, 18))
        draw.ellipse(tile, (255, 250, 210, 50), (x + 1, y + 2, 15, 16))
        tile.fill((0, 0, 0, 0), (x, y + 9, 19, 9))


@drawing
def boulders(tile: Surface) -> None:
    for box in ((3, 5, 15, 12), (15, 17, 14, 11)):
        x, y, width, height = box
        draw.ellipse(tile, (*WHITE, 110), (x - 2, y + 4, width + 4, height - 2))
        draw.ellipse(tile, (84, 88, 98), box)
        draw.ellipse(tile, (146, 148, 152), (x + 1, y + 1, width - 3, height - 4))


@drawing
def counter(tile: Surface) -> None:
    draw.rect(tile, shade(WOOD, -0.6), (0, 3, TILE, 28), border_radius=2)
    tile.fill(shade(WOOD, -0.3), (1, 22, 30, 8))
    tile.fill(shade(WOOD, 0.45), (1, 4, 30, 18))
    tile.fill(shade(WOOD, 0.15), (3, 6, 26, 14))


@drawing
def spikes(tile: Surface) -> None:
    """A damage floor."""
    tile.fill((200, 50, 70, 70))
    for x, y in ((8, 13), (24, 13), (8, 28), (24, 28)):
        spike = [(x - 4, y), (x, y - 9), (x + 4, y)]
        draw.polygon(tile, (255, 226, 214), spike)
        draw.polygon(tile, (150, 36, 52), spike, 1)


@drawing
def rails(tile: Surface, sides: str) -> None:
    """Closed on those of the sides "LTRB" only."""
    for side in sides:
        x, y, width, height = _RAILS[side]
        tile.fill(shade(WOOD, -0.6), (x, y, width, height))
        tile.fill(WOOD, (x + 1, y, 2, height) if side in "LR" else (x, y + 1, width, 2))


@drawing
def fence(tile: Surface, borders: str) -> None:
    """A post, joined to its neighbours on the sides that are not borders."""
    joints = {"L": (0, 13, 16, 7), "R": (16, 13, 16, 7), "T": (13, 0, 6, 16), "B": (13, 16, 6, 16)}
    for side, (x, y, width, height) in joints.items():
        if side not in borders:
            tile.fill(shade(WOOD, -0.55), (x, y, width, height))
            tile.fill(WOOD, (x, y + 1, width, 4) if side in "LR" else (x + 1, y, 4, height))
    draw.rect(tile, shade(WOOD, -0.55), (11, 6, 10, 21), border_radius=2)
    tile.fill(shade(WOOD, -0.1), (12, 8, 8, 18))
    tile.fill(shade(WOOD, 0.35), (12, 7, 8, 4))


@cache
def stand_in_sky() -> Surface:
    """For a missing parallax: plainly not ground, and with enough in it to show its drift."""
    sky = blank((8 * TILE, 8 * TILE))
    sky.fill((40, 52, 84))
    for number in range(1, 24):
        size = 1 + (number % 4 == 0)
        sky.fill((132, 146, 184), (number * 97 % sky.width, number * number * 53 % sky.height, size, size))
    return sky
