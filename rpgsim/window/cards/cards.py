"""Which cards lie over the map: notices from the top down, and the game's own words from the bottom up."""

from collections.abc import Iterator

from pygame import Rect

from rpgsim.window.cards.story_cards import caption_card, ending_card, message_card, question_card, stall_card
from rpgsim.window.cards.tool_cards import legend_card, legend_entries, notice_card, welcome_card
from rpgsim.window.kit.column import GAP
from rpgsim.window.kit.pane import Pane
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.focus import Tab

_LEAST_HEIGHT_FOR_EXTRAS = 360


def cards(work: WindowWorkspace, area: Rect, *, is_cramped: bool) -> list[Pane]:
    area = area.inflate(-24, -20)
    if area.width < 120 or area.height < 60:
        return []
    has_room = not is_cramped and area.height >= _LEAST_HEIGHT_FOR_EXTRAS
    upper, lower = list(_from_the_top(work, area, has_room)), list(_from_the_bottom(work, area, has_room))
    top, bottom = area.top, area.bottom
    for pane in upper:
        pane.rect.top, top = top, top + pane.rect.height + GAP
    for pane in lower:
        pane.rect.bottom, bottom = bottom, bottom - pane.rect.height - GAP
    for pane in (*upper, *lower):
        pane.rect.clamp_ip(area)
    return [*upper, *lower]


def _from_the_top(work: WindowWorkspace, area: Rect, has_room: bool) -> Iterator[Pane]:
    welcomes = work.is_demo and work.ui.show_welcome and work.game.map.id == 1
    if welcomes and has_room and work.focus.tab is not Tab.SEARCH:
        yield welcome_card(work, area)
    if work.playtest.over and work.game.ending and _player_is_low(work):
        yield ending_card(work, area, work.game.ending)
    if stall := work.narrator.holding_stall:
        yield stall_card(work, area, stall)
    for topic, notice in work.notices.shown.items():
        yield notice_card(work, area, topic, notice)


def _from_the_bottom(work: WindowWorkspace, area: Rect, has_room: bool) -> Iterator[Pane]:
    caption = work.narrator.captions.current
    wants_legend = has_room and not work.playtest.over and work.focus.tab not in (Tab.OVERLAYS, Tab.SEARCH)
    if work.playtest.over and work.game.ending and not _player_is_low(work):
        yield ending_card(work, area, work.game.ending)
    if work.playtest.asking:
        yield question_card(work, area)
    elif work.game.message.busy and not work.playtest.over:
        yield message_card(work, area)
    elif caption:
        yield caption_card(work, area, caption)
    elif wants_legend and (entries := legend_entries(work)):
        yield legend_card(work, area, entries)


def _player_is_low(work: WindowWorkspace) -> bool:
    """Whether the player is in the view's lower half.

    The ending's card takes the other, to leave the catch in sight.
    """
    game = work.game
    view = work.viewport.view(game)
    return view.to_px(*view.repeats(game.map.data, *game.player.position)[0])[1] > view.size[1] / 2
