"""Anti-lag scripts, which do not update an event at all while it is far from the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rpgsim.data.codes import Trigger
from rpgsim.data.records import Map, Page
from rpgsim.game.scripted.marks import forces_update
from rpgsim.scripts.ruleset import TILE_PIXELS, AntiLag, AntiLagKind

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent

_SPRITE_LIFT = 4
"""Pixels by which the engine raises everybody but tiles and objects."""


def always_exempt(rule: AntiLag, data: Map, name: str) -> bool:
    """Whether an event of this name never freezes, whatever its page."""
    return data.loop_x or data.loop_y if rule.kind is AntiLagKind.MOGHUNTER else "<global>" in name


def exempts_for_good(rule: AntiLag, page: Page) -> bool:
    """Whether an event never freezes again once this page has been active."""
    return rule.kind is AntiLagKind.MOGHUNTER and forces_update(page)


def runs_by_itself(page: Page | None) -> bool:
    return page is not None and page.trigger in (Trigger.AUTORUN, Trigger.PARALLEL)


def in_range(rule: AntiLag, event: GameEvent) -> bool:
    across, down, margin = event.map.camera.across, event.map.camera.along, rule.margin
    if rule.kind is AntiLagKind.MOGHUNTER:
        return (
            -margin <= event.x - int(across.shown) < across.screen + margin
            and -margin <= event.y - int(down.shown) < down.screen + margin
        )
    # Pearl's goes by the sprite's foot, and cuts off the fraction toward 0.
    is_object = event.tile_id or event.character_name.startswith("!")
    lift = event.jump_height + (0 if is_object else _SPRITE_LIFT)
    return (
        -margin <= int(across.on_screen(event.real_x) + 0.5) <= across.screen + margin
        and -margin <= int(down.on_screen(event.real_y) + 1 - lift / TILE_PIXELS) <= down.screen + margin
    )
