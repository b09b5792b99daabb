"""Trees, shrubs and flowers for sheet B."""

import numpy as np

from .canvas import CELL, Picture, blank, ellipse, outlined, paste, shaded, sketch, standing
from .palette import BLOSSOM, GRASS, LEAF, PINE, RED, SAND, WATER, WOOD, Ramp


def crown(width: int, height: int, ramp: Ramp, seed: int) -> Picture:
    """A ball of leafy clumps. The ball and each clump are lit from the upper left."""
    random = np.random.RandomState(seed)
    picture = blank(width - 2, height - 2)
    radius = 4.2 if width > CELL else 3.1
    centre_x, centre_y = width / 2 - 1, height / 2 - 1
    picture[ellipse(picture, centre_x, centre_y, centre_x - 1.5, centre_y - 1.5)] = ramp[1]
    rings = ((1, 11), (0.55, 6), (0, 1)) if width > CELL else ((1, 8), (0, 1))
    clumps = [
        (reach * np.cos(angle), reach * np.sin(angle))
        for reach, count in rings
        for angle in (np.arange(count) + random.uniform(-0.15, 0.15, count) + 0.3) * 2 * np.pi / count
    ]
    # Lower clumps go first, so that each one hangs over the one beneath it.
    for across, down in sorted(clumps, key=lambda clump: -clump[1]):
        x, y = centre_x + across * (centre_x - radius), centre_y + down * (centre_y - radius)
        tone = int(np.clip(round(2.3 - 0.55 * across - 0.95 * down), 1, 3))
        clump = ellipse(picture, x, y, radius + 0.3, radius)
        ragged = random.rand(*clump.shape) < 0.45
        picture[clump] = ramp[max(tone - 1, 1)]
        picture[clump & ellipse(picture, x - 0.5, y - 1.3, radius, radius - 0.4)] = ramp[tone]
        picture[clump & ragged & ellipse(picture, x - 1, y - 1.5, radius - 1.3, radius - 1.8)] = ramp[tone + 1]
        picture[clump & ellipse(picture, x - 1, y - 2, radius - 2, radius - 2.7)] = ramp[tone + 1]
    return outlined(picture, ramp[0])


def oak(ramp: Ramp, seed: int) -> Picture:
    drawing = """
        ...111111...
        ...111111...
        ...211211...
        ...322211...
        ...323211...
        ..33232211..
        .3322122121.
        32..321..211
    """
    tree = standing(outlined(sketch(drawing, WOOD), WOOD[0]), 2 * CELL, 2 * CELL, shadow=13)
    return paste(tree, crown(32, 25, ramp, seed))


def sapling(ramp: Ramp, seed: int) -> Picture:
    trunk = outlined(sketch(".11. .11. .21. .32. .32. .32. 3221", WOOD), WOOD[0])
    return paste(standing(trunk, CELL, 2 * CELL, shadow=7), crown(16, 19, ramp, seed), 0, 6)


def pine() -> Picture:
    tree = standing(outlined(sketch("11 11 21 32", WOOD), WOOD[0]), CELL, 2 * CELL, shadow=7)
    boughs = blank(CELL - 2, 26)
    y, x = np.indices(boughs.shape[:2])
    across = x + 0.5 - 7
    for top, hem, reach in ((12, 25, 7.6), (7, 19, 6.6), (3, 13, 5.4), (0, 7, 3.8)):
        ragged_hem = hem - (x % 3 == 0) - (abs(across) > reach * 0.6)
        spread = reach * (y + 1.5 - top) / (hem - top)
        bough = (y >= top) & (y <= ragged_hem) & (abs(across) <= spread)
        tones = 2 + (across < 0) + ((across < -spread * 0.5) & (y % 2 == 0)) - (across > spread * 0.45)
        boughs[np.roll(bough, 2, axis=0) & (boughs[..., 3] > 0)] = PINE[1]
        boughs[bough] = shaded(tones, PINE)[bough]
    return paste(tree, outlined(boughs, PINE[0]))


def palm() -> Picture:
    drawing = """
        ...344..443...
        .344333433343.
        3432.23332.233
        32..3433333..2
        2..432232233..
        ..332bcbb2232.
        ..32.bbcb..22.
        ..2...cb....1.
        ......dc......
        ......cb......
        .......dc.....
        .......cb.....
        .......dc.....
        .......cb.....
        .......dc.....
        .......cb.....
        ......ddc.....
        ......ccb.....
        .....ddcb.....
    """
    return standing(outlined(sketch(drawing, LEAF, WOOD), LEAF[0]), CELL, 2 * CELL, shadow=6)


def shrub() -> Picture:
    return standing(crown(16, 13, LEAF, seed=3), shadow=8)


def berry_bush() -> Picture:
    picture = shrub()
    for x, y in ((4, 6), (9, 4), (7, 9), (11, 8)):
        paste(picture, sketch("42 21", RED), x, y)
    return picture


def flowers(ramp: Ramp) -> Picture:
    bloom = sketch(".44.. 4yy3. 4yy3a .33a. .ba.b ..ab.", ramp, GRASS)
    picture = blank()
    for x, y in ((1, 1), (10, 3), (4, 9)):
        paste(picture, bloom, x, y)
    return paste(picture, sketch("4 a", ramp, GRASS), 12, 12)


def tuft() -> Picture:
    blades = sketch("..4..4 4.1.41 1.1.1. .1111.", GRASS)
    return paste(paste(blank(), blades, 2, 3), blades[:, :4], 10, 10)


def toadstools() -> Picture:
    large = outlined(sketch(".3*2. 32222 *22*1 ..d.. ..e..", RED, SAND), RED[0])
    small = outlined(sketch("3*2 .e.", RED, SAND), RED[0])
    return paste(paste(blank(), large, 2, 4), small, 9, 9)


def stump() -> Picture:
    drawing = """
        ..444444..
        .44333344.
        .43444434.
        .24433442.
        .22444421.
        .32222111.
        3321221211
        32..21..11
    """
    return standing(outlined(sketch(drawing, WOOD), WOOD[0]), lift=2, shadow=7)


def lily_pads() -> Picture:
    pad = sketch(".3443.. 343333. 3333.22 b23322b .bbbbb.", LEAF, WATER)
    picture = paste(paste(blank(), pad, 2, 4), pad[:, ::-1], 8, 9)
    return paste(picture, sketch(".4. 3y3 .2.", BLOSSOM), 4, 3)


def reeds() -> Picture:
    drawing = """
        ...c......
        ...b...c..
        c..b...b..
        b..2...b..
        b..2.4.2..
        2.42.3.2.4
        2.32.3.2.3
        .23223.23.
        .12212221.
        ..111111..
    """
    return standing(sketch(drawing, LEAF, WOOD), lift=3)
