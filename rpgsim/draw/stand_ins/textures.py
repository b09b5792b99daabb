"""Seamless fills and shaded edges, from which stand-ins for ground, water and walls are made."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from rpgsim.draw.map.autotiles import Outline
from rpgsim.draw.pictures import TILE, Colour, sharing

Shades = NDArray[np.float64]
"""How much lighter or darker than its colour each pixel of a tile is, indexed `[y, x]`."""
Texture = Callable[[], Shades]
Ramp = tuple[tuple[Colour, int], ...]
"""A colour and an alpha for each pixel inwards from an edge."""

BLACK = (0, 0, 0)

_Y, _X = np.indices((TILE, TILE))
_NOISE: Shades = (np.sin(_X * 12.9898 + _Y * 78.233) * 43758.5453 % 1) - 0.5


class Material(NamedTuple):
    """What a stand-in surface is made of: a colour and a texture."""

    colour: Colour
    texture: Texture


def shade(colour: Colour, amount: float) -> Colour:
    """Towards white for an amount up to 1, and towards black down to -1."""
    red, green, blue = (round(c + amount * (255 - c if amount > 0 else c)) for c in colour)
    return red, green, blue


@cache
def fill(material: Material, shift: tuple[int, int] = (0, 0)) -> Surface:
    shades = np.roll(material.texture(), shift, axis=(1, 0))[..., None]
    colour = np.array(material.colour)
    return sharing(_packed(colour + shades * np.where(shades > 0, 255 - colour, colour), np.array(255)))


@cache
def edge(outline: Outline, ramp: Ramp, radius: int = 0) -> Surface:
    """The ramp along an outline, on transparency."""
    colours, alphas = zip(*ramp, (BLACK, 0), strict=True)
    lookup = _packed(np.array(colours), np.array(alphas))
    return sharing(lookup.take(_depths(outline, radius), mode="clip"))


def inset(picture: Surface, outline: Outline, margin: int, radius: int) -> Surface:
    """The picture without the `margin` px nearest its outline."""
    mask = np.where(_depths(outline, radius) >= margin, 0xFFFFFFFF, 0).astype(np.uint32)
    result = picture.copy()
    result.blit(sharing(mask), special_flags=pygame.BLEND_RGBA_MULT)
    return result


@cache
def _depths(outline: Outline, radius: int) -> NDArray[np.intp]:
    """How many whole pixels inside the outline each pixel is. Outer corners are rounded to `radius`."""
    from_side = {"L": _X + 0.5, "T": _Y + 0.5, "R": TILE - 0.5 - _X, "B": TILE - 0.5 - _Y}
    far = np.full((TILE, TILE), float(TILE))
    across, down = (
        np.minimum(*(from_side[side] if side in outline.borders else far for side in pair)) for pair in ("LR", "TB")
    )
    in_corner = np.maximum(across, down) < radius
    depths = np.where(in_corner, radius - np.hypot(radius - across, radius - down), np.minimum(across, down))
    for corner in outline.notches:
        depths = np.minimum(depths, np.hypot(from_side[corner[0]], from_side[corner[1]]))
    whole: NDArray[np.intp] = depths.clip(0).astype(np.intp)
    return whole


def _packed(colours: Shades, alphas: NDArray[np.intp]) -> NDArray[np.uint32]:
    red, green, blue = np.moveaxis((colours * alphas[..., None] / 255).astype(np.uint32), -1, 0)
    packed: NDArray[np.uint32] = alphas.astype(np.uint32) << 24 | red << 16 | green << 8 | blue
    return packed


def smooth() -> Shades:
    return _NOISE * 0.02


def grain() -> Shades:
    return smooth() + _marks([(5, 6), (22, 3), (14, 17), (27, 22), (6, 27)], ["##"], -0.09)


def grass() -> Shades:
    tuft = ["#.#", ".#."]
    return smooth() + _marks([(4, 6), (19, 22)], tuft, -0.12) + _marks([(22, 8), (8, 24)], tuft, 0.14)


def weave() -> Shades:
    return smooth() + np.where(abs(_X % 8 - 4) + abs(_Y % 8 - 4) == 2, 0.09, 0)


def paving() -> Shades:
    return _courses(16, 16, stagger=0, joint=-0.10)


def cobbles() -> Shades:
    return _courses(8, 8, stagger=4, joint=-0.09)


def planks() -> Shades:
    return _courses(32, 8, stagger=16, joint=-0.13)


def boards() -> Shades:
    return _NOISE * 0.03 - np.where(_X % 8 == 7, 0.26, 0) + np.where(_X % 8 == 0, 0.1, 0)


def bricks() -> Shades:
    return _courses(16, 8, stagger=8, joint=-0.32) + np.where(_Y % 8 == 0, 0.1, 0)


def shingles() -> Shades:
    scallop = (_Y + np.array([2, 1, 0, 0, 0, 0, 1, 2])[(_X + _Y // 8 * 4) % 8]) % 8
    shades: Shades = np.where(scallop == 7, -0.3, 0.1 - scallop * 0.025)
    return shades


def rock() -> Shades:
    """Boulders packed together, lit from above."""
    centres = np.array([(5, 5), (20, 3), (13, 15), (28, 16), (4, 24), (20, 26)])[..., None, None]
    across = (_X - centres[:, 0] + TILE // 2) % TILE - TILE // 2
    down = (_Y - centres[:, 1] + TILE // 2) % TILE - TILE // 2
    distances = np.hypot(across, down)
    nearest, second = np.sort(distances, axis=0)[:2]
    below_centre = np.take_along_axis(down, distances.argmin(axis=0)[None], axis=0)[0]
    shades: Shades = np.where(second - nearest < 1.3, -0.3, -0.012 * below_centre)
    return shades


def waves() -> Shades:
    crest = [".###....", "#...##.#", "......#."]
    return _marks([(3, 6), (18, 21)], crest, 0.3) + _marks([(21, 10), (5, 26)], ["####"], -0.08)


def streaks() -> Shades:
    along = (_Y + (_NOISE[0, _X // 2] * TILE).astype(int)) % TILE
    shades: Shades = np.where(along < 12, 0.2 + along * 0.035, 0.1)
    return shades


def _courses(width: int, height: int, stagger: int, joint: float) -> Shades:
    x = (_X + _Y // height * stagger) % TILE
    tone = _NOISE[_Y // height, x // width] * 0.06
    shades: Shades = np.where((x % width == width - 1) | (_Y % height == height - 1), joint, tone)
    return shades


def _marks(corners: list[tuple[int, int]], mark: list[str], amount: float) -> Shades:
    shades = np.zeros((TILE, TILE))
    dots = np.array([list(row) for row in mark]) == "#"
    for x, y in corners:
        shades[y : y + dots.shape[0], x : x + dots.shape[1]] = dots * amount
    return shades
