"""Counting a chaser's touch once, until it and the player part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rpgsim.data.codes import Priority, Trigger
from rpgsim.data.records import Page
from rpgsim.game.happenings import Touch

if TYPE_CHECKING:
    from rpgsim.game.event import GameEvent


def why_touch_is_dud(page: Page, through: bool) -> str | None:
    """Why this page starts nothing when it reaches a standing player, or `None` if it starts."""
    if len(page.commands) <= 1:
        return "its page has no commands"
    if page.trigger is not Trigger.EVENT_TOUCH:
        return f"its Trigger is {page.trigger.label}, not Event Touch"
    if page.priority is not Priority.NORMAL:
        return f"its Priority is {page.priority.label}, not Same as Characters"
    if through:
        return "it has Through on, so it walks onto the player without a bump"
    return None


class Touches:
    def __init__(self) -> None:
        self.touching: dict[GameEvent, Touch] = {}

    def note(self, event: GameEvent) -> None:
        if event in self.touching or event.page is None:
            return
        game = event.game
        dud = why_touch_is_dud(event.page, event.through)
        if dud is None and event.position == game.player.position:
            dud = "the player has Through on, so there is no bump"
        elif dud is None and event.cell_in_front() != game.player.position:
            dud = "Direction Fix keeps it from facing the player"
        self.touching[event] = Touch(game.frame, event.map.id, event.id, event.label, dud)
        game.report(self.touching[event])

    def forget_parted(self) -> None:
        for event in list(self.touching):
            sx, sy = event.offset_from(event.game.player)
            if abs(sx) + abs(sy) > 1:
                del self.touching[event]
