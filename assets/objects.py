"""Things that move without walking. As is usual, the four facings hold the stages of opening."""

import numpy as np

from .canvas import (
    CELL,
    Picture,
    blank,
    ellipse,
    grid,
    mirrored,
    outlined,
    paste,
    sketch,
    standing,
    strip,
    tiled,
)
from .palette import AUTUMN, CLEAR, GOLD, RED, SAND, SLATE, STONE, WATER, WOOD, Ramp
from .textures import bricks

FRAME_HEIGHT = 2 * CELL


def _stages(pictures: list[Picture]) -> Picture:
    return grid([[picture] * 3 for picture in pictures])


def _placed(picture: Picture) -> Picture:
    return standing(outlined(picture), CELL, FRAME_HEIGHT, shadow=7)


def gate() -> Picture:
    arch = tiled(bricks(STONE, 8, 4, tone=3, seed=6), CELL, FRAME_HEIGHT)
    arch[0] = STONE[0]
    for radius, colour in ((10, STONE[4]), (8, STONE[0]), (7, CLEAR)):
        arch[ellipse(arch, 8, 15, radius, radius)] = colour
        arch[15:, max(8 - radius, 0) : 8 + radius] = colour
    lattice = tiled(sketch("0320 0320 4444 1111 0320 0320", WOOD), CELL, FRAME_HEIGHT)
    lattice[-2:] = tiled(sketch(".32. .2..", STONE), CELL, 2)
    return _stages([paste(paste(blank(CELL, FRAME_HEIGHT), lattice, 0, -raised), arch) for raised in (0, 7, 14, 20)])


def lever() -> Picture:
    left, upright = strip(
        """
        DC.......... .....DC.....
        CB3......... .....CB.....
        ..33........ .....32.....
        ...33....... .....32.....
        ....33...... .....32.....
        ...eaaaad... ...eaaaad...
        ..eddddddc.. ..eddddddc..
        .eddddddccb. .eddddddccb.
        .ccccccbbbb. .ccccccbbbb.
        """,
        WOOD,
        STONE,
        RED,
    )
    return _stages([_placed(picture) for picture in (left, upright, upright, mirrored(left))])


def chest() -> Picture:
    shut, ajar, wide = strip(
        """
        ............ ............ .dd222222dc.
        ............ .dd333333dc. dd11111111cb
        .dd333333dc. dd33333333cb dc11111111cb
        dd34433333cb dc22222222cb dc11111111cb
        dd33333333cb cccccddccccb cccccccccccb
        dc22222222cb d##########b d##########b
        cccccddccccb d##########b d##########b
        aaaaaedaaaaa dddddedddddc dddddedddddc
        dc222dc222cb dc222dc222cb dc222dc222cb
        dc22222222cb dc22222222cb dc22222222cb
        cb11111111bb cb11111111bb cb11111111bb
        """,
        RED,
        GOLD,
    )
    return _stages([_placed(picture) for picture in (shut, ajar, ajar, wide)])


def brazier() -> Picture:
    flames = strip(
        """
        ...2.... ......2. .2......
        ...22... ....2... ....2...
        ..232..2 2..22... ...222..
        ..2332.. ..2332.. ..2332..
        .233432. .234332. .233332.
        .234*32. 2234*432 .23*4322
        234**432 234**432 234**432
        """,
        AUTUMN,
    )
    bowl = _placed(sketch("4333333221 .32222211. ..211111.. ....21.... ....21.... ..332211..", SLATE))
    return grid([[paste(bowl.copy(), flame, 4, FRAME_HEIGHT - 15) for flame in flames]] * 4)


def arrow(ramp: Ramp) -> Picture:
    """A pulsing mark on the ground, for a way out."""
    drawing = """
        ...4443...
        ...4332...
        ...4332...
        ...4332...
        4444333332
        .43333332.
        ..433332..
        ...4332...
        ....32....
    """
    down = outlined(sketch(drawing, ramp), ramp[0])

    def pulse(quarter_turns: int) -> list[Picture]:
        cells = (np.rot90(paste(blank(), down, 2, 1 + step), quarter_turns) for step in range(3))
        return [standing(cell, CELL, FRAME_HEIGHT, lift=0) for cell in cells]

    return grid([pulse(0), pulse(-1), pulse(1), pulse(2)])


def boat() -> Picture:
    """A sailing dinghy that bobs, in frames of 24x24."""
    sail = outlined(
        sketch(
            """
            .....bCC...
            .....bBCC..
            .....b.....
            ....*b*....
            ...**b**...
            ...**b**3..
            ..***b***3.
            ..CCCbCCCB.
            .****b****3
            .**43b*4433
            .....b.....
            .....b.....
            """,
            SAND,
            WOOD,
            RED,
        )
    )

    bow_first = sketch(
        """
        .4444444444.
        .4111111114.
        442222222244
        423333333324
        421111111124
        422222222224
        442222222244
        242222222242
        244222222442
        124422224421
        .1244224421.
        ..12444421..
        ...124421...
        ....1221....
        """,
        WOOD,
    )
    stern_first = np.vstack([bow_first[12:0:-1], bow_first[:1], sketch(".2222222222. ..11111111..", WOOD)])
    side_on = sketch(
        """
        44....44444444444444
        34444411111113111114
        24411122222223222224
        .3444222222223222224
        .2334444444444444444
        ..223333333333333332
        ...12222222222222221
        .....11111111111111.
        """,
        WOOD,
    )

    def bobbing(hull: Picture) -> list[Picture]:
        height, width = hull.shape[:2]
        vessel = paste(standing(outlined(hull), 24, 24, lift=1), sail, 6, 9 - height // 2)
        frames = [blank(24, 24) for _ in range(3)]
        for step, frame in enumerate(frames):
            frame[ellipse(frame, 12, 20, width / 2 + 1 + step / 2, 4)] = WATER[3 + step % 2]
            paste(frame, vessel, 0, -(step % 2))
        return frames

    left = bobbing(side_on)
    return grid([bobbing(bow_first), left, [mirrored(frame) for frame in left], bobbing(stern_first)])
