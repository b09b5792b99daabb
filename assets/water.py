"""Sheet A1: water in three frames, and the waterfall."""

import numpy as np

from .autotile import STRAIGHT, WAVY, block, fill, inside
from .canvas import CELL, Picture, blank, shaded, sketch, tiled
from .palette import GRASS, ROCK, SAND, STONE, WATER
from .textures import grass, grit

FRAMES = range(3)


def _ripples(frame: int, tone: int = 2) -> Picture:
    tones = np.full((CELL, CELL), tone)
    # Two crests out of step: one swells while the other dies down.
    for x, y, length in ((2 + frame, 3, 2 + frame), (11 - frame, 11, 4 - frame)):
        tones[y, x : x + length] = tone + 1
    if frame != 1:
        tones[(12, 4)[frame // 2], (10, 3)[frame // 2]] = tone + 1
    return shaded(tones, WATER)


def river(frame: int) -> Picture:
    """Water below a grassy bank, whose earth shows on the far side."""
    picture = block(grass())
    picture[inside(0, 0, 0, WAVY, 8)] = GRASS[4]
    picture[inside(1, 1, 1, WAVY, 7)] = GRASS[0]
    picture[inside(2, 2, 2, WAVY, 6)] = ROCK[2]
    picture[inside(4, 2, 2, WAVY, 6)] = ROCK[1]
    picture[inside(5, 3, 2, WAVY)] = WATER[3 + (frame == 1)]
    picture[inside(6, 4, 3, WAVY)] = WATER[1]
    fill(picture, inside(7, 4, 3, WAVY), _ripples(frame))
    return picture


def sea(frame: int) -> Picture:
    """Surf that runs up and down a beach."""
    picture = block(grit(SAND, 3, seed=2))
    picture[inside(0, 0, 0, WAVY, 8)] = SAND[2]
    tide = 1 + frame
    picture[inside(tide, tide, tide, WAVY, 7)] = WATER[4]
    picture[inside(tide + 1, tide + 1, tide + 1, WAVY, 6)] = WATER[3]
    fill(picture, inside(6, 6, 6, WAVY), _ripples(frame))
    return picture


def deep_sea(frame: int) -> Picture:
    picture = block(blank())
    fill(picture, inside(1, 1, 1, WAVY, 7), _ripples(frame, tone=1))
    return picture


def pool(frame: int) -> Picture:
    picture = block(blank(colour=STONE[0]))
    picture[inside(1, 1, 1, STRAIGHT, 1)] = STONE[4]
    picture[inside(3, 3, 3, STRAIGHT, 1)] = STONE[1]
    picture[inside(6, 4, 3, STRAIGHT, 1)] = WATER[1]
    fill(picture, inside(7, 5, 3, STRAIGHT, 1), _ripples(frame))
    return picture


def waterfall(frame: int) -> Picture:
    drawing = """
        3243324232433423
        3243334232333423
        3233334332333323
        3433324332343323
        3432323332343223
        3432323432343233
        3332333432243234
        2333433432233234
        2343433332233334
        2343432332433333
        2343332342433233
        3333232342433243
        3323232343333243
        4323333343323243
        4323343333323333
        4223343233323433
    """
    picture = tiled(np.roll(sketch(drawing, WATER), frame * CELL // 3, axis=0), 2 * CELL, CELL)
    for inset, colour in enumerate((ROCK[1], ROCK[1], ROCK[0], WATER[4])):
        picture[:, [inset, -1 - inset]] = colour
    return picture
