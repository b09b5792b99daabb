"""Surfaces that repeat every cell."""

import numpy as np
from numpy.typing import NDArray

from .canvas import CELL, Picture, shaded, sketch, tiled
from .palette import GRASS, Ramp

_BLADES = """
    3333333333333333
    3333333333333333
    3332323333333333
    3333233333334333
    3333333333333333
    3333333333333333
    3333333333333333
    3333333334333333
    3433333333333333
    3333333333333333
    3333333333323233
    3333333333332333
    3333323333333333
    3333333333333333
    3333333333333333
    3333333333333333
"""


def grass(ramp: Ramp = GRASS) -> Picture:
    return sketch(_BLADES, ramp)


def grit(ramp: Ramp, tone: int, seed: int) -> Picture:
    """A flat tone with a few specks, each lit from above."""
    tones = np.full((CELL, CELL), tone)
    random = np.random.RandomState(seed)
    for top, left in ((0, 0), (0, 8), (8, 0), (8, 8)):
        y, x = top + random.randint(1, 7), left + random.randint(7)
        tones[y, x : x + random.randint(1, 3)] = tone - 1
        tones[y - 1, x] += random.randint(2)
    return shaded(tones, ramp)


def bricks(ramp: Ramp, width: int, height: int, tone: int, seed: int, joint: int = 2) -> Picture:
    """Courses in a running bond. The joints are `joint` shades darker than the bricks."""
    y, x = np.indices((CELL, CELL))
    x = (x + y // height % 2 * width // 2) % CELL
    tones = np.full((CELL, CELL), tone)
    tones[np.random.RandomState(seed).rand(CELL, CELL) < 0.04] -= 1
    tones[(y % height == 0) & (x % width < width // 2 + 1)] = tone + 1
    tones[(y % height == height - 1) | (x % width == width - 1)] = tone - joint
    return shaded(tones, ramp)


def boulders(ramp: Ramp, centres: list[tuple[int, int]]) -> Picture:
    """Stones packed round `centres`, each lit from the upper left."""
    y, x = np.indices((CELL, CELL))
    repeats = [(cx + dx, cy + dy) for cx, cy in centres for dx in (-CELL, 0, CELL) for dy in (-CELL, 0, CELL)]

    def stone_at(dx: int, dy: int) -> NDArray[np.intp]:
        distances = [(x + dx - cx) ** 2 + (y + dy - cy) ** 2 for cx, cy in repeats]
        nearest: NDArray[np.intp] = np.argmin(distances, axis=0)
        return nearest

    stone = stone_at(0, 0)
    tones = np.full((CELL, CELL), 3)
    tones[(stone != stone_at(2, 0)) | (stone != stone_at(1, 3))] = 2
    tones[stone != stone_at(0, -1)] = 4
    tones[(stone != stone_at(1, 0)) | (stone != stone_at(0, 1))] = 1
    return shaded(tones, ramp)


def planks(ramp: Ramp) -> Picture:
    drawing = """
        4443333333313444
        3333322233313333
        3333333333313323
        1111111111111111
        3331344443333333
        3231333333322333
        3331333333333333
        1111111111111111
    """
    return tiled(sketch(drawing, ramp), CELL, CELL)


def leaves(ramp: Ramp) -> Picture:
    drawing = """
        3443233333432333
        3333323443332343
        2332333333223333
        3223343233334322
        3333433323344333
        3433332333333323
        4332233432332234
        3323333333223333
    """
    half = sketch(drawing, ramp)
    return np.vstack([half, np.roll(half, 7, axis=1)])


def darker(ramp: Ramp) -> Ramp:
    return (ramp[0], *ramp[:-1])
