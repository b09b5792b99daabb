"""Whoever walks on two legs: one set of bodies, and a head for each."""

from .canvas import CELL, Picture, blank, grid, mirrored, outlined, paste, standing, strip
from .palette import Ramp

FRAME_HEIGHT = 22

# From the front: standing, stepping. From the left: standing, one stride, the other.
_BODIES = """
    ..bcddddcb.. ..bcddddcb.. ....cddc.... ....cddc.... ....cddc....
    .cbcdddccbb. .cbcdddccbs. ...cdbbcb... ...cdcbbb... ..sbbbdcb...
    .sbAAyyAAbs. .ssAAyyAAb.. ...AAssAA... ...AAAAss... ..ssAAAAA...
    ...bccccb... ...bccccb... ...bccccb... ...bccccb... ...bccccb...
    ...CC..CC... ...BB..CC... .....CC..... ..CCC..BB... ..BBB..CC...
    ...BB..BB... .......BB... ....BBB..... ..BB....AA.. ..AA....BB..
"""

# Each head is drawn from the front, the left and behind.
SHORT_HAIR = """
    ....3..3.... .....3..3... ....3..3....
    ..23333332.. ..23333332.. ..23333332..
    .2344433332. .2344433332. .2344433332.
    234433333322 234433333322 234433333322
    233323332322 332332333322 233333333322
    222t2t22t222 .2t2t2233222 223333333222
    .2ss#ss#ss2. .ss#sst22221 122332332221
    .tss#ss#sst. .ss#sss2s221 .1222222221.
    ..rssssssr.. .sssrsstt21. ..11222211..
    ...tsssst... ..tsssst11.. ...t1111t...
"""
LONG_HAIR = """
    ...233332... ...233332... ...233332...
    .2344433332. .2344433332. .2344433332.
    .34433333*y. .344333*y322 .y*43333332.
    233332233322 333323333322 233333333322
    2332tsst2322 .2tt22333222 233333333222
    23ss#ss#ss22 .ss#ss233222 233233323222
    23ss#ss#ss22 .ss#sss23222 223233323221
    22rssssssr21 .sssrss22221 223223223221
    221tsssst121 ..tssst22221 122222222211
    .1........1. .......1221. ..12211221..
"""
STRAW_HAT = """
    ...344432... ...344432... ...344432...
    ..34433332.. ..34433332.. ..34433332..
    ..bbbbbbbb.. ..bbbbbbbb.. ..bbbbbbbb..
    344444333332 344444333332 344444333332
    233333332221 233333332221 233333332221
    .*tttttttt*. .tttttt****. .1111111111.
    .*ss#ss#ss*. .ss#sst****. .**********.
    .tss#ss#sst. sss#sssss**. .t********t.
    ..s******s.. .***ssstt*.. ..t******t..
    ...******... ..****tt.... ...tttttt...
"""
POINTED_HAT = """
    ......43.... .......43... ....43......
    .....432.... .....4332... ....432.....
    ....43322... ....43322... ...43322....
    ...4333222.. ...4333222.. ..4333222...
    ..yyyyyyyy.. ..yyyyyyyy.. ..yyyyyyyy..
    343333332221 343333332221 343333332221
    .1111111111. .1111111111. .2222222211.
    .Btt#tt#ttB. .tt#ttBCCCB. .BCCCCCCCCB.
    .Bss#ss#ssB. .ss#sssBCCB. .BCCCCCCCBB.
    .BrssssssrB. .sssrsstBBB. .BBCBCCBCBB.
    ...tsssst... ..tsssstBB.. ...BBBBBB...
"""
HELMET = """
    .....dc..... .....ddcc... .....dc.....
    ...34cb32... ...3443cbb.. ...34cb32...
    ..34443332.. ..34443332b. ..344cb332..
    .3444333322. .3444333322. .3443cb3322.
    .3433333322. 33433333322. .3433333322.
    222222222211 222222222221 233333333221
    .2tt#tt#tt1. .tt#tt23321. .2222222211.
    .2ss#ss#ss1. .ss#sss2321. .2333333221.
    .2sssssssst. .ssssss2221. .1222222211.
    ...tsssst... ..tsssst11.. ...tttttt...
"""
SKULL = """
    ...444443... ...444443... ...444443...
    ..4***44433. ..4***44433. ..4***44433.
    .44**444433. .44**4444332 .44**444433.
    .4444444433. .44444444332 .4444444433.
    .4###44###3. .4###4444332 .4444424433.
    .4#r#44#r#3. .4r##4443332 .4444243333.
    .3444444432. 44444443322. .3443333322.
    ..344##432.. .#44433222.. ..33333222..
    ...424242... .4242432.... ...222222...
    ...333332... ..33332..... ....3232....
"""
HORNED_HELM = """
    4..........4 ......4..... 4..........4
    43........34 ......43.... 43........34
    .3.233332.3. ...23343.... .3.233332.3.
    .3234433223. ..23444321.. .3234433223.
    .2344333221. .2343333221. .2344333221.
    .2333333221. .3333333221. .2333333221.
    .2########1. .#####32221. .2333332221.
    .2#ee##ee#1. .ee###22221. .2232222211.
    .2232##2211. .3232222211. .1222222111.
    ..122##211.. ..22222111.. ..11111111..
"""


def walker(head: str, hair: Ramp, clothes: Ramp, boots: Ramp) -> Picture:
    """Three steps in each of four facings."""
    ramps = hair, clothes, boots
    face, profile, nape = strip(head, *ramps)
    front, front_step, side, stride, other_stride = strip(_BODIES, *ramps)
    back, back_step, *_ = strip(_BODIES.replace("y", "A"), *ramps)
    left = _steps(profile, stride, side, other_stride)
    return grid(
        [
            _steps(face, front_step, front, mirrored(front_step)),
            left,
            [mirrored(frame) for frame in left],
            _steps(nape, back_step, back, mirrored(back_step)),
        ]
    )


def _steps(head: Picture, *bodies: Picture) -> list[Picture]:
    frames = []
    # The head dips as a foot comes down.
    for body, dip in zip(bodies, (1, 0, 1), strict=True):
        figure = paste(blank(head.shape[1], len(head) + len(body)), body, 0, len(head))
        frames.append(standing(outlined(paste(figure, head, 0, dip)), CELL, FRAME_HEIGHT, shadow=6))
    return frames
