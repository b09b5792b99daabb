"""The kinds of event that several maps share."""

from collections.abc import Mapping

from rpgsim.data.codes import MoveType, Priority, Trigger
from rpgsim.data.records import Condition, Event, Graphic, Page
from rpgsim.geometry import Cell

from .cast import BRAZIER, ActorId
from .commands import Lines, add_party_member, script, set_event_location, show_choices, show_text, wait
from .drawing import Drawing

_BEAT = 30


def event(name: str, cell: Cell, *pages: Page) -> Event:
    """An event with no id yet: its scene numbers them in order, from 1."""
    return Event(0, name, *cell, pages)


def chasing(graphic: Graphic, on_touch: Lines, condition: Condition | None = None) -> Page:
    """The editor's plain Approach movement, at walking speed."""
    return Page(
        condition or Condition(),
        graphic,
        MoveType.APPROACH,
        step_anime=True,
        trigger=Trigger.EVENT_TOUCH,
        commands=script(on_touch),
    )


def pack(drawing: Drawing, members: Mapping[str, Graphic], then: Lines = ()) -> list[Event]:
    """Chasers on the marks 1, 2, 3..., which must be their map's first events.

    A touch sends them all back, so that the scene plays over and over.
    """
    homes = [drawing.at(str(number)) for number in range(1, len(members) + 1)]
    go_home = tuple(line for number, home in enumerate(homes, 1) for line in set_event_location(number, *home))
    return [
        event(name, home, chasing(graphic, wait(_BEAT) + go_home + then))
        for (name, graphic), home in zip(members.items(), homes, strict=True)
    ]


def talker(name: str, cell: Cell, graphic: Graphic, *boxes: str) -> Event:
    return event(name, cell, Page(graphic=graphic, commands=script(show_text(*boxes))))


def companion(actor: ActorId, cell: Cell, graphic: Graphic, offer: str) -> Event:
    asks = script(show_text(offer), show_choices({"Come along": add_party_member(actor), "Not now": ()}))
    gone = Page(Condition(actor=actor), through=True, priority=Priority.BELOW)
    return event(actor.name.title(), cell, Page(graphic=graphic, commands=asks), gone)


def braziers(drawing: Drawing, mark: str) -> list[Event]:
    return [event("Brazier", cell, Page(graphic=BRAZIER, step_anime=True)) for cell in drawing.all_at(mark)]
