"""Map 4: a gate opens a shortcut, and the route changes at once."""

from dataclasses import replace

from rpgsim.data.codes import Priority, Trigger
from rpgsim.data.records import Condition, Page

from .cast import GATE, GUARD, LEVER, OPENED, SKELETON, Switch
from .commands import control_switch, script, wait
from .drawing import Drawing
from .events import braziers, event, pack, talker
from .scene import Scene

DRAWING = Drawing("""
    , , , , , , . . . : . . . . . , , , , , , , , , ,
    , ,O, , .U. .P. . : . .p. .O. .P. ,U, ,P,P,O, , ,
    ,P, . .P. . . . . : . . . . . . . . . . . . , ,P,
    . . . . . . . .u. : : :1: : : : : : : : : : . . .P
    . .P.t. .k. . . . : . . . . . . . . . . . : . . .
    .b. . . . . M M M : M M M . .e.k. . M M . : . . ~
    M M M M M M M M M % M M M M M M M M M M . : .r~ ~
    m m m mVm m mVm m % m m5mVm m m mVm m m . : . ~ ~l
    m m m m m m m m m %2m m m m m m m m m m .k: . ~ ~
    ,e. . . . .b. .9% % % .4. .Z.Q. . . , ,b. : . .r~
    . R R RCR . . . % % % . . . B BCB B B . . : . . .
    . R R R R . . % %3% % %?. . B B B B B . . : . , ,
    . W+W W+W .Z. % % %@% % . . W W+W W+W . . : . , ,S
    . W WDW W+.Q. % % % % % . .QW+W WDW W+. . : .Y. ,
    . . % .p.p. . . % % % . . . .q.q% .p.p. . : . . .
    %<% % % % % % % % % % % % % % % % % % % % % % % %>
    ,b,n,n,n.n.n.n,n,n,n,n,n,n.n.n.n,n,n,n,n,n,n,n,n,b
""")

_FRAMES_SHUT = 100
_WHEN_OPEN = Condition(switches=(Switch.GATE_OPEN,))
_OPEN = control_switch(Switch.GATE_OPEN, on=True)
_SHUT = control_switch(Switch.GATE_OPEN, on=False)

SCENE = Scene(
    4,
    "Town Gate",
    DRAWING,
    sign=[
        "The skeleton sets off round the wall, and turns back the moment the gate winds open.",
        "Pull the lever to drop the gate, and it has to think again.",
    ],
    events=[
        *pack(DRAWING, {"Skeleton": SKELETON}, then=_SHUT),
        event(
            "Gate",
            DRAWING.at("2"),
            Page(graphic=GATE, direction_fix=True),
            Page(_WHEN_OPEN, replace(GATE, direction=OPENED), direction_fix=True, through=True),
        ),
        event(
            "Lever",
            DRAWING.at("3"),
            Page(graphic=LEVER, direction_fix=True, commands=script(_OPEN)),
            Page(_WHEN_OPEN, replace(LEVER, direction=OPENED), direction_fix=True, commands=script(_SHUT)),
        ),
        talker("Guard", DRAWING.at("4"), GUARD, "The gate winds itself open. I have put in a complaint."),
        event(
            "Gate winch",
            DRAWING.at("5"),
            Page(priority=Priority.BELOW, trigger=Trigger.PARALLEL, commands=script(wait(_FRAMES_SHUT), _OPEN)),
            Page(_WHEN_OPEN, priority=Priority.BELOW),
        ),
        *braziers(DRAWING, "9"),
    ],
    on_leaving=_SHUT,
)
