"""Map 7: a scripted chase. A switch wakes the chaser, and its touch ends the game."""

from dataclasses import replace

from rpgsim.data.records import Condition, Page

from .cast import CHEST, OPENED, SENTINEL, STATUE, Switch
from .commands import control_switch, game_over, if_switch, script, show_choices, show_text
from .drawing import Drawing
from .events import braziers, chasing, event
from .scene import Scene

DRAWING = Drawing("""
    X X X X X X X X X X X X X X X X X X X X X X X X X
    X X X X X X X x x xVx x xVx x xVx x X X X X X X X
    X X X X X X X x x x x x x x x x x x X X X X X X X
    X x x xVx x X _3_ _ _9_$_$_$_9_ _ _1X x x xVx x X
    X x x x x x X _ _ _ c c c2c c _ _ _ X x x x x x X
    X _9_ _ _ _Qx _ _ _ c c c c c _ _ _ x _ _ _ _ _9X
    X _ T T T _ x ' _ _ c c c c c _ _ _jx _ o o o _ X
    X _ T T T _ _ _ _ _ _ c c c _ _ _ _ _ _ o o o _ X
    X _ _ _ _ _ _ _ _ _I_ c c c _ _I_ ' _ _ o o o _ X
    X _Z' _ _ _ X _ _ _ _ c c c _ _ _ _ X _ _ _ _ _ X
    X _Z_Q_ _ _ X _ _ _ _ c c@c _ _ _ _ X _j_ ' _ _ZX
    X X X X X X X _ _ 'I_ c c c _ _I_ _ X X X X X X X
    X X X X X X X _ _j_ _ c c c _?_ _ _ X X X X X X X
    X X X X X X X _9_ _ _ c c c _ _ ' _9X X X X X X X
    X X X X X X X X X X X / / / X X X X X X X X X X X
    X X X X X X X X X X X /</ />X X X X X X X X X X X
    X X X X X X X X X X X / / / X X X X X X X X X X X
""")

_WHEN_TAKEN = Condition(switches=(Switch.IDOL_TAKEN,))
_STONE = Page(graphic=STATUE, direction_fix=True, commands=script(show_text("Cold stone. It does not stir.")))
_TEMPTATION = script(
    show_text("A golden idol lies in the chest. One of the statues seems to be watching."),
    show_choices({"Take it and run": control_switch(Switch.IDOL_TAKEN, on=True), "Leave it": ()}),
)

SCENE = Scene(
    7,
    "Sentinel's Vault",
    DRAWING,
    sign=[
        "Take the idol from the chest, and a switch wakes the sentinel. Its touch is Game Over.",
        "You are a little faster than it is. Run for the stairs! F12 starts again.",
    ],
    events=[
        event("Sentinel", DRAWING.at("1"), _STONE, chasing(SENTINEL, game_over(), _WHEN_TAKEN)),
        event(
            "Chest",
            DRAWING.at("2"),
            Page(graphic=CHEST, direction_fix=True, commands=_TEMPTATION),
            Page(_WHEN_TAKEN, replace(CHEST, direction=OPENED), direction_fix=True),
        ),
        event("Statue", DRAWING.at("3"), _STONE),
        *braziers(DRAWING, "9"),
    ],
    # The vault is set afresh for the next visit.
    on_leaving=if_switch(
        Switch.IDOL_TAKEN,
        control_switch(Switch.IDOL_TAKEN, on=False) + show_text("You got away with the idol!"),
    ),
)
