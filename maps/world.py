"""Map 5: the map loops, so the only way over the strait is to walk away from it, round the world."""

from rpgsim.data.records import Vehicle

from .cast import BOAT_SHEET, VIOLET_SLIME
from .drawing import Drawing
from .events import pack
from .scene import Scene

DRAWING = Drawing("""
    = = = = - - - - = = = = = = = = = - - - - = = = =
    - - - -K- - - - - - - = = = - - - - - - - - - - -
    s s s - - - s s s s - - - - - s s s s - - - - s s
    g g s s s s s s s sL- - - - - sLs s s s s s s g g
    F g gkg g g g g g s s - -K- s s g g g g g g g F F
    F F g A A A g gPg s s - - - s g g F F g A A g F F
    F F A A A A A g g?s - - - - s g F F g A A A A g F
    g g g A A g g g g s - - - - - s g g g g A A g g g
    g g g g g g gpg g@s -0- - - - s g g1g gqg g g g g
    g g g g g g g g g s - - - - - s g g g g g g gpg g
    A A A g F F g g<g s s - - - s s gSg F F g g g A A
    A A g F F F F g g>s - - -K- s g g F F F F g g A A
    g g g F F F geg s s - - - - sLs g g F F g g*g g g
    s s g g g g g g s - - - - - - s s g g g g g s s s
    - s s s s sLs s s - - = = = - - s s s s sLs s - -
    - - - - - - - - - - = = = = = - - - - - - - -K- -
    = = = = - - - - = = = = = = = = = - - - - = = = =
""")

SCENE = Scene(
    5,
    "Round World",
    DRAWING,
    sign=[
        "This map loops. The slime turns its back on you, walks off one edge and comes in at the other.",
        "Face the boat and press Enter to sail. Nothing on foot has a route to you there.",
    ],
    events=pack(DRAWING, {"Slime": VIOLET_SLIME}),
    loops=True,
)

BOAT = Vehicle(BOAT_SHEET, 0, SCENE.id, *DRAWING.at("0"))
