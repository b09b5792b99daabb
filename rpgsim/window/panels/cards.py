"""The cards that lie over the map: notices from the top down, and the game's own words from the bottom up."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from rpgsim.analysis.stalls import Stall
from rpgsim.draw import theme
from rpgsim.draw.overlays import OVERLAYS
from rpgsim.draw.pictures import Colour
from rpgsim.game.edits import StopCommands
from rpgsim.game.happenings import Assumption, Ending, EndKind
from rpgsim.window.captions import Caption
from rpgsim.window.column import GAP, Column
from rpgsim.window.notices import Notice
from rpgsim.window.pane import Action, Button, Pane, Target
from rpgsim.window.style import (
    BODY,
    HEADING,
    QUIET,
    SMALL,
    SPEECH,
    STRONG,
    TITLE,
    TONE_COLOURS,
    TONE_ICONS,
    tint,
)
from rpgsim.window.ui_state import Tab
from rpgsim.window.workspace import Workspace

_WIDTH = 620
_LEAST_HEIGHT_FOR_EXTRAS = 360
_ENDINGS = {
    EndKind.GAME_OVER: "Game over",
    EndKind.TITLE: "Back to the title screen",
    EndKind.HANG: "The game would freeze here",
    EndKind.ERROR: "The game would stop with an error here",
}


def cards(work: Workspace, area: Rect, *, is_cramped: bool) -> list[Pane]:
    area = area.inflate(-24, -20)
    if area.width < 120 or area.height < 60:
        return []
    maker = _Cards(work, area, is_cramped)
    upper, lower = list(maker.from_the_top()), list(maker.from_the_bottom())
    top, bottom = area.top, area.bottom
    for pane in upper:
        pane.rect.top, top = top, top + pane.rect.height + GAP
    for pane in lower:
        pane.rect.bottom, bottom = bottom, bottom - pane.rect.height - GAP
    for pane in (*upper, *lower):
        pane.rect.clamp_ip(area)
    return [*upper, *lower]


class _Cards:
    def __init__(self, work: Workspace, area: Rect, is_cramped: bool) -> None:
        self._work, self._area = work, area
        self._has_room = not is_cramped and area.height >= _LEAST_HEIGHT_FOR_EXTRAS

    def from_the_top(self) -> Iterator[Pane]:
        work = self._work
        welcomes = work.is_demo and work.ui.show_welcome and work.game.map.id == 1
        if welcomes and self._has_room and work.ui.tab is not Tab.SEARCH:
            yield self._welcome()
        if work.playtest.over and work.game.ending and self._player_is_low():
            yield self._ending(work.game.ending)
        if stall := work.narrator.holding_stall:
            yield self._stall(stall)
        for topic, notice in work.notices.shown.items():
            yield self._notice(topic, notice)

    def from_the_bottom(self) -> Iterator[Pane]:
        work, caption = self._work, self._work.narrator.captions.current
        if work.playtest.over and work.game.ending and not self._player_is_low():
            yield self._ending(work.game.ending)
        if work.playtest.asking:
            yield self._question()
        elif caption:
            yield self._caption(caption)
        elif self._has_room and not work.playtest.over and work.ui.tab not in (Tab.OVERLAYS, Tab.SEARCH):
            has_routes = work.game.rules.astar and any(event.chases for event in work.game.map.events.values())
            if names := work.overlays if has_routes else work.overlays - {"routes"}:
                yield self._legend(names)
        if work.playtest.asking and caption and work.narrator.is_behind:
            yield self._caption(caption)

    def _player_is_low(self) -> bool:
        """The ending's card keeps to the other half of the map, so that the catch can be seen."""
        game = self._work.game
        view = self._work.viewport.view(game)
        return view.to_px(*view.repeats(game.map.data, *game.player.position)[0])[1] > view.size[1] / 2

    def _card(self, name: str, border: Colour = theme.BORDER, width: int = _WIDTH, margin: int = 14) -> Column:
        rect = Rect(0, 0, min(width, self._area.width), self._area.height)
        rect.centerx = self._area.centerx
        pane = Pane(self._work.ui, name, rect)
        pane.border = border
        return Column(pane, margin)

    def _welcome(self) -> Pane:
        work, column = self._work, self._card("welcome", theme.ACCENT, 660, 12)
        if work.game.rules.astar:
            title, hint = (
                "With A*, the slime finds the bridge.",
                "Press Tab to see the same slime in the stock engine.",
            )
        else:
            title, hint = (
                "A stock chaser sticks on the bank.",
                "Press Tab to give it A* again. Arrow keys walk.",
            )
        _close_button(column, "Hide this hint", self._hide_welcome)
        roomy = column.width > 480
        if roomy:
            label = "Try stock" if work.game.rules.astar else "Try A*"
            switch = Button(label, partial(work.set_astar, not work.game.rules.astar), primary=True)
            column.pane.button(Rect(column.left + column.width - 128, column.y + 5, 94, 32), switch)
        with column.indented(4, 136 if roomy else 28):
            column.text(title, SPEECH._replace(bold=True), gap=0)
            column.text(hint, BODY.coloured(theme.ACCENT))
        return column.finish(shrink=True)

    def _hide_welcome(self) -> None:
        self._work.ui.show_welcome = False

    def _notice(self, topic: str, notice: Notice) -> Pane:
        colour, notices = TONE_COLOURS[notice.tone], self._work.notices
        measure = Pane(self._work.ui, "", Rect(0, 0, 0, 0))
        offer = notice.offer and Button(*notice.offer)
        offer_width = measure.button_width(offer) + GAP if offer else 0
        width = min(measure.width_of(notice.text, BODY) + offer_width + 80, _WIDTH + 40)
        column = self._card(f"notice {topic}", tint(colour, 0.7), width, 10)
        _close_button(column, "Dismiss", partial(notices.dismiss, topic))
        if offer:
            left = column.left + column.width - 22 - offer_width
            column.pane.button(Rect(left, column.y - 4, offer_width - GAP, 28), offer)
        with column.indented(2, 28 + offer_width):
            column.marked(TONE_ICONS[notice.tone], colour, notice.text)
        return column.finish(shrink=True)

    def _stall(self, stall: Stall) -> Pane:
        work, column = self._work, self._card("stall", theme.WARNING)
        column.marked("warning", theme.WARNING, "The player can't move", STRONG, gap=4)
        column.text(stall.message)
        column.fix(stall.fix)
        column.buttons(
            Button("Go on with commands off", partial(work.edit, StopCommands()), primary=True),
            Button("Keep waiting", work.narrator.keep_waiting),
        )
        return column.finish(shrink=True)

    def _ending(self, ending: Ending) -> Pane:
        work, column = self._work, self._card("ending", theme.BAD, _WIDTH, 18)
        column.text(_ENDINGS[ending.kind], TITLE._replace(size=22))
        column.text(ending.message)
        column.text(f"In frame {work.game.frame:,}, after {work.game.frame / 60:.1f} seconds.", QUIET, gap=14)
        buttons = [Button("Restart (F12)", work.restart, "restart", primary=True)]
        if work.playtest.changes:
            tip = "Your switches, chasers and player's place are set again (Shift F12)"
            buttons.append(Button("Restart with my changes", partial(work.restart, keep_changes=True), tip=tip))
        buttons.append(Button("Go on with commands off", partial(work.edit, StopCommands())))
        column.buttons(*buttons)
        return column.finish(shrink=True)

    def _caption(self, caption: Caption) -> Pane:
        narrator, assumed = self._work.narrator, isinstance(caption.said, Assumption)
        column = self._card("caption", theme.WARNING if assumed else theme.FAINT)
        pane, waiting = column.pane, len(narrator.captions.queue) - 1
        pane.targets.append(Target(Rect((0, 0), pane.rect.size), "Next caption", narrator.captions.next))
        _close_button(column, "Skip all text (Esc)", narrator.captions.skip_all)
        line = column.take(SMALL.line, 4)
        line.width -= 30
        key = "Enter" if narrator.in_conversation or narrator.is_behind else "Click"
        line.width -= pane.text(line, f"{key}: {waiting} more" if waiting else f"{key}: close", SMALL, align=1) + GAP
        if assumed:
            pane.text(line, f"rpgsim assumed, in {caption.said.source}", HEADING.coloured(theme.WARNING))
        else:
            pane.text(line, caption.said.source, HEADING)
        _speech(column, caption.said.text)
        return column.finish(shrink=True)

    def _question(self) -> Pane:
        work, column = self._work, self._card("question", theme.ACCENT)
        question = work.game.questions[0]
        column.text(question.source, HEADING, gap=4)
        if prompt := work.narrator.prompt:
            _speech(column, prompt.text)
        for index, (number, text) in enumerate(question.options.items()):
            with column.indented(6, 6):
                rect = column.take(34, 2)
                column.row(rect, text, partial(work.answer, number), chosen=index == work.ui.option)
                indent = column.pane.key_cap(rect.left + 2, rect.centery, str(index + 1)) + 12
                column.pane.text(Rect(rect.left + indent, rect.top, rect.width - indent, rect.height), text, SPEECH)
        column.y += 4
        return column.finish(shrink=True)

    def _legend(self, names: set[str]) -> Pane:
        work, column = self._work, self._card("legend", theme.BORDER, self._area.width, 8)
        entries = (entry for name, overlay in OVERLAYS.items() if name in names for entry in overlay.legend)
        pane = column.pane
        pane.rect.size = column.legend(entries) + 12, max(self._area.height // 4, 36)
        tip = f"Choose overlays (F5). Edges and reach are for: {work.focus.mover}."
        pane.targets.append(
            Target(Rect((0, 0), pane.rect.size), "Legend", partial(work.focus.show_tab, Tab.OVERLAYS), tip)
        )
        pane.rect.width = min(pane.rect.width, self._area.width)
        return column.finish(shrink=True)


def _speech(column: Column, text: str) -> None:
    for line in text.strip().split("\n"):
        column.text(line, SPEECH, gap=0)
    column.y += GAP


def _close_button(column: Column, label: str, action: Action) -> None:
    rect = Rect(column.pane.rect.width - 34, 6, 28, 28)
    column.pane.button(rect, Button(label, action, "close", flat=True, icon_only=True))
