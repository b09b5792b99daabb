"""Map 1: the bend of the river cups a stock chaser, and A* takes the bridge."""

from .cast import FARMER, RANGER, RED_SLIME, ActorId
from .drawing import Drawing
from .events import companion, pack, talker
from .scene import Scene

DRAWING = Drawing("""
    , , , .P. . . , ^ ^ ^ ^ ~ ~ ^ ^ ^ ^ ^P^ ^ ^ ^ ^ ^
    ,O, .P. . .U. . ^ ^P^S^ ~ ~ ^ ^b^P^ ^ ^O^ ^P^ ^ ^P
    , . R R RCR . .S# # # # | | # # # #h# ^ ^*^ ^U^ ^
    . . R R R R . . # # # # | | # # # #h# ^ ^ ^ ^ ^ ^
    .P. W+W W+W . . .b.k.t~ ~z~z~ .r. : .k# # # # # #
    . .ZW WDW W+.Q. . . ~ ~ ~ ~K~ . . : . # # # # # #
    . . .p: .p.f.f.f. ~ ~ ~ ~ ~ . . . : .u,t, , , , ,
    , . . : .2v v v . ~ ~l~ .r. .1. . : . . ,O, ,P,P,
    , , . : . v v v . ~ ~ ~ . . . . . : . . . .q, , ,P
    ,Y, . : . v v v . ~ ~ ~ ~ . . . . : . .r~ ~ ~ ~ ~
    , . .*: . .n.n.n. . ~ ~ ~ ~ ~ ~ ~ ~N~ ~ ~K~ ~ ~l~
    . .e. : . .3. . . . .r~ ~ ~l~ ~ ~ ~N~ ~ ~ ~ .r.e.
    . . . : . . . . .?. . . . .p.p. . : . . .q. . . .
    :<: : : : : : : : : :@: : : : : : : : : : : : : :>
    . . . . . ,q, , . . . . .p. . . . w w . . . , , ,
    , , . . , , , , ,t, .*.k. . . w w w w w . , , , ,P
    ,O, ,P,S,b, ,U, , , , . .*. w w w w w , ,P,O, ,P,
""")

SCENE = Scene(
    1,
    "River",
    DRAWING,
    sign=[
        "With A*, the slime finds the bridge. Press Tab for the stock engine, and it sticks on the bank.",
        "The gold arrow leads on to the next map, and the blue arrow leads back.",
    ],
    events=[
        *pack(DRAWING, {"Slime": RED_SLIME}),
        talker(
            "Farmer",
            DRAWING.at("2"),
            FARMER,
            "My fences close one side of a cell and leave the rest open. "
            "That is Passage (4 dir), in Database > Tilesets.",
        ),
        companion(ActorId.RANGER, DRAWING.at("3"), RANGER, "A chaser has to walk round a follower. Shall I come?"),
    ],
)
