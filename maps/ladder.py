"""Map 2: a step needs the edges of both cells open, and only the ladder's is closed."""

from .cast import TOADSTOOL, WITCH, ActorId
from .drawing import Drawing
from .events import companion, pack
from .scene import Scene

DRAWING = Drawing("""
    ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^
    ^P^ ^P^O^ ^ ^P^ ^ ^ ^P^ ^ ^P^ ^O^ ^P^ ^ ^P^ ^P^ ^
    ^ ^P^ ^ ^ ^P^ ^ ^U^ ^ ^q^ ^ ^P^ ^ ^ ^U^ ^ ^ ^ ^O^
    ^P^ ^ ^k^t^ ^ ^u^ ^ ^ ^ ^2^ ^ ^ ^q^ ^ ^ ^ ^P^ ^ ^
    ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^p^ ^ ^ ^ ^
    ;<; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ; ;>
    ^ ^ ^ ^ ^ ^b^ ^?^ ;@^ ^ ^p^ ^ ; ^ ^e^ ^ ^ ^ ^q^ ^
    ^ ^ ^*^k^ ^ ^ ^ ^ ; ^ ^ ^ ^ ^ ; ^ ^ ^ ^ ^ ^ ^ ^k^
    ^ ^S^ ^ # # # # # #h# # # # # #h# # # ^ ^Y^ ^ ^ ^P
    ^ ^ ^ ^ # # # # # #!# # # # # #h# # # ^ ^ ^ ^ ^ ^
    # # # # , . .k. . : . .Z.Q. . : . . .b# # # # # #
    # # # # , ,t. . . : . . . . . : . .k. # # # # # #
    , , , , , , . . . :1: : : : : : . . . . , , , , ,
    ,O, ,P. . . . . . . . . .*. . . . . .u. . , ,P, ,P
    , , . .r~ ~ ~ ~ .r. . .p. . . w w . . . .U. , ,P,
    , . . ~ ~ ~l~K~ ~ . . . . w w w w w w .t. . , , ,
    ,P,S. .r~ ~ ~ ~ ~l~ .r. w w w w w w . . .P, ,O, ,P
""")

SCENE = Scene(
    2,
    "Barred Ladder",
    DRAWING,
    sign=[
        "The near ladder is closed at its foot. Climb down it and see. A* knows, and takes the far one.",
        "Press Tab, and the toadstool waits at the wrong ladder.",
    ],
    events=[
        *pack(DRAWING, {"Toadstool": TOADSTOOL}),
        companion(ActorId.WITCH, DRAWING.at("2"), WITCH, "I only came up here for mushrooms. Room for one more?"),
    ],
)
