"""Sheet A2: grounds, and the covers that are laid over them."""

import numpy as np

from .autotile import INTERIOR, LEAFY, STRAIGHT, TUFTED, block, fill, inside
from .canvas import CELL, Picture, blank, outlined, paste, sketch, standing, tiled
from .palette import GOLD, GRASS, LEAF, RED, ROCK, SAND, SHADE, SLATE, STONE, WHITE, WOOD, Ramp
from .plants import crown
from .textures import boulders, bricks, darker, grass, grit, leaves


def meadow() -> Picture:
    return block(grass())


def beach() -> Picture:
    return block(grit(SAND, 3, seed=2))


def vault_floor() -> Picture:
    return block(bricks(STONE, 16, 8, tone=2, seed=4, joint=1))


def paving() -> Picture:
    warm = (STONE[1], STONE[3], SAND[2], STONE[4], SAND[4])
    return _on_grass(boulders(warm, [(2, 2), (10, 3), (6, 9), (14, 11)]), rim=STONE[1:4], edge=LEAFY)


def vegetable_patch() -> Picture:
    drawing = """
        2222222222222222
        222bb222222bb222
        22bdeb2222bedb22
        2bdedcb22bdddcb2
        2bcdccb22bcdccb2
        21bccb1221bccb12
        1110011111100111
        2232222322223222
    """
    picture = _on_grass(blank(colour=WOOD[2]), rim=WOOD[1:4], edge=STRAIGHT)
    fill(picture, inside(4, 4, 4, radius=1), np.roll(sketch(drawing, WOOD, LEAF), (4, 4), (0, 1)))
    return picture


def _on_grass(texture: Picture, rim: Ramp, edge: str) -> Picture:
    picture = meadow()
    picture[inside(0, 0, 0, edge)] = GRASS[1]
    picture[inside(1, 1, 1, edge, 4)] = rim[1]
    fill(picture, inside(2, 2, 2, edge, 3), texture)
    return picture


def path() -> Picture:
    picture = block(blank())
    picture[inside(0, 0, 0, TUFTED, 7)] = GRASS[1]
    picture[inside(1, 1, 1, TUFTED, 6)] = SAND[1]
    fill(picture, inside(2, 2, 1, TUFTED), grit(SAND, 2, seed=7))
    return picture


def lush_grass() -> Picture:
    picture = block(blank())
    fill(picture, inside(1, 1, 1, TUFTED, 7), grass((*darker(GRASS)[:4], GRASS[3])))
    return picture


def turf() -> Picture:
    """Grass with an edge of its own, for where it meets a beach."""
    picture = beach()
    picture[inside(1, 0, 0, TUFTED, 8)] = SAND[1]
    picture[inside(0, 0, 1, TUFTED, 8)] = GRASS[1]
    fill(picture, inside(1, 1, 3, TUFTED, 7), grass())
    return picture


def tall_grass() -> Picture:
    drawing = """
        ......4.......
        ..4...4...4...
        ..4..43..43...
        4.34.33.433..4
        4.334324332.43
        34233233232432
        33232232322332
        .322122122132.
        ..2111111112..
    """
    return _crowd(standing(outlined(sketch(drawing, LEAF), GRASS[0]), lift=2))


def hedge() -> Picture:
    picture = block(blank())
    picture[inside(3, 0, 0, radius=3)] = SHADE
    picture[inside(0, 0, 1, LEAFY, 4)] = LEAF[0]
    fill(picture, inside(1, 1, 2, LEAFY, 3), leaves(darker(darker(LEAF))))
    picture[inside(1, 1, 6, LEAFY, 3)] = LEAF[3]
    fill(picture, inside(2, 2, 7, LEAFY, 3), leaves(darker(LEAF)))
    return picture


def carpet() -> Picture:
    picture = block(blank())
    for margin, colour in enumerate((SLATE[1], RED[1], GOLD[2], RED[0]), start=1):
        picture[inside(margin, margin, margin, radius=0.5)] = colour
    weave = sketch("11111111 11121111 11212111 11121111 11111111 11111111 11111110 11111111", RED)
    fill(picture, inside(5, 5, 5, radius=0.5), weave)
    return picture


def table() -> Picture:
    picture = block(blank())
    picture[inside(0, 0, 2, radius=1)] = WOOD[0]
    picture[inside(1, 1, 3, radius=1)] = WOOD[1]
    picture[inside(1, 1, 5, radius=1)] = WOOD[4]
    fill(picture, inside(2, 2, 6, radius=1), sketch("33333333 33333333 33333333 22222222", WOOD))
    leg = sketch("0210 0000", WOOD)
    for x, y in ((1, CELL), (CELL - 5, CELL), (1, 3 * CELL), (2 * CELL - 5, 3 * CELL)):
        paste(picture, leg, x, y - 2)
    return picture


def forest() -> Picture:
    tree = paste(standing(sketch("0120 0110 0000", WOOD), lift=0, shadow=6), crown(16, 14, LEAF, seed=5))
    return _crowd(tree)


def mountains() -> Picture:
    drawing = """
        ......*d......
        .....**dd.....
        .....**ed.....
        ....***edd....
        ....4*4d1d....
        ...44432111...
        ...43432111...
        ..4433321211..
        ..4332321121..
        .443323211111.
        .433233221211.
        43332332211121
        33233322121111
    """
    snow = (*STONE[:4], WHITE)
    return _crowd(standing(outlined(sketch(drawing, ROCK, snow), ROCK[0])[:-1], lift=0))


def _crowd(one: Picture) -> Picture:
    """One to a cell, and one more wherever four cells meet."""
    half = CELL // 2
    between = tiled(np.roll(one, (half, half), (0, 1)), CELL, CELL)
    packed = paste(paste(between.copy(), one), between[half:], 0, half)
    picture = block(one)
    fill(picture, INTERIOR, packed)
    return picture
