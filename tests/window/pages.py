"""Event pages that the window's tests share."""

from dataclasses import replace

from rpgsim.maps.commands import control_switch, script, show_choices, show_text

from rpgsim.data.codes import Trigger
from rpgsim.data.records import Condition, Page
from tests.support.scenes import CHASER

SLEEPER = (Page(), replace(CHASER, condition=Condition(switches=(7,))))
ASKER = Page(
    commands=script(
        show_text("Which door?"),
        show_choices({"Red": control_switch(1, on=True), "Blue": control_switch(2, on=True)}),
    )
)


def doing(*lines, trigger=Trigger.ACTION):
    return Page(trigger=trigger, commands=script(*lines))
