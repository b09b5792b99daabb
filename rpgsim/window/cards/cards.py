"""Which cards lie over the map: notices at the top and the game's words at the bottom, where that hides nothing."""

from collections.abc import Iterator

from pygame import Rect

from rpgsim.window.cards.placing import best_place, sights
from rpgsim.window.cards.question_card import question_card
from rpgsim.window.cards.story_cards import caption_card, ending_card, message_card, stall_card
from rpgsim.window.cards.tool_cards import legend_card, legend_entries, notice_card, progress_card, welcome_card
from rpgsim.window.kit.column import GAP
from rpgsim.window.kit.pane import Pane
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.focus import Tab

_LEAST_HEIGHT_FOR_EXTRAS = 360


def cards(work: WindowWorkspace, area: Rect, *, is_cramped: bool) -> list[Pane]:
    corner, area = area.topleft, area.inflate(-24, -20)
    if area.width < 120 or area.height < 60:
        return []
    has_room = not is_cramped and area.height >= _LEAST_HEIGHT_FOR_EXTRAS
    upper, lower = list(_from_the_top(work, area, has_room)), list(_from_the_bottom(work, area, has_room))
    seen = sights(work, corner) if upper or lower else []
    places, work.ui.card_places = work.ui.card_places, {}
    taken = None
    for stack in filter(None, (lower, upper)):
        name = stack[0].name
        size = max(pane.rect.width for pane in stack), sum(pane.rect.height + GAP for pane in stack) - GAP
        place, taken = best_place(size, area, seen, places.get(name, 0), at_top=stack is upper, taken=taken)
        work.ui.card_places[name], top = place, taken.top
        for pane in stack:
            pane.rect.midtop, top = (taken.centerx, top), top + pane.rect.height + GAP
            pane.rect.clamp_ip(area)
    return [*upper, *lower]


def _from_the_top(work: WindowWorkspace, area: Rect, has_room: bool) -> Iterator[Pane]:
    welcomes = work.is_demo and work.ui.show_welcome and work.game.map.id == 1
    if welcomes and has_room and work.focus.tab is not Tab.SEARCH:
        yield welcome_card(work, area)
    if work.playtest.progress:
        yield progress_card(work, area, *work.playtest.progress)
    elif stall := work.stall_watch.holding:
        yield stall_card(work, area, stall)
    for topic, notice in work.notices.shown.items():
        yield notice_card(work, area, topic, notice)


def _from_the_bottom(work: WindowWorkspace, area: Rect, has_room: bool) -> Iterator[Pane]:
    caption = work.narrator.captions.current
    wants_legend = has_room and work.focus.tab not in (Tab.OVERLAYS, Tab.SEARCH)
    if work.playtest.progress or (work.skipper.is_on and not work.playtest.asking):
        return
    if work.game.ending:
        yield ending_card(work, area, work.game.ending)
    elif work.playtest.asking:
        yield question_card(work, area)
    elif work.game.message.busy:
        yield message_card(work, area)
    elif caption:
        yield caption_card(work, area, caption)
    elif wants_legend and (entries := legend_entries(work)):
        yield legend_card(work, area, entries)
