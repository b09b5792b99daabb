"""Map 3: a cell with another chaser on it costs more, so a pack splits up and closes in from both sides."""

from .cast import BAT, RED_SLIME, TOADSTOOL, VIOLET_SLIME
from .drawing import Drawing
from .events import braziers, pack
from .scene import Scene

DRAWING = Drawing("""
    H H H H H H H H H H H H H H H H H H H H H H H H H
    H ,q, . . . H .p. . . . .3.4. . . .pH . . . , ,qH
    H , H H H . H . H H H H .2H H H H . H . H H H , H
    H . H . . . . . . . . . .1. . . . . . . . . H . H
    H . H . H H H . H H H H H H H H H . H H H . H . H
    H . . . H ,t, . H . . o o o . . H . , ,qH . . . H
    H H H . H , H . H .Y. o o o .Y. H . H , H . H H H
    H ,p, . H . H . H .p% % % % % .pH . H . H . , ,pH
    H , H H H . H % % % % % %@% % % % % H . H H H , H
    H . . . . .*H . H .q% % % % % .qH . H .*. . . . H
    H . H H H H H . H .e.*.?% .p.*.eH . H H H H H . H
    H . . . H , , . H H H H % H H H H . , , H . . . H
    H H H . H , H . . . . . % . . . . . H , H . H H H
    H ,S,t. . . H . H H H .9% .9H H H . H . . . ,t,SH
    H H H H H H H . .p.p.p. % . .p.p.p. H H H H H H H
    %<% % % % % % % % % % % % % % % % % % % % % % % %>
    ,b,n,n,n.n.n.n.n,n,n,n,n,n,n,n,n,n.n.n.n.n,n,n,n,b
""")

SCENE = Scene(
    3,
    "Hedge Maze",
    DRAWING,
    sign=[
        "Each chaser avoids the lanes that the others are in, so the pack comes at you from both sides.",
        "Run for the outer lanes and watch their routes change. Hold Shift to dash.",
    ],
    events=[
        *pack(
            DRAWING,
            {"Red slime": RED_SLIME, "Violet slime": VIOLET_SLIME, "Toadstool": TOADSTOOL, "Bat": BAT},
        ),
        *braziers(DRAWING, "9"),
    ],
)
