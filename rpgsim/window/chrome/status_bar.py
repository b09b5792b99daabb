"""The bar under the map: where things are, and every reason to doubt the run."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from rpgsim.analysis.tile_words import where
from rpgsim.draw import theme
from rpgsim.geometry import Cell
from rpgsim.text import count
from rpgsim.window.kit.pane import Pane, Target
from rpgsim.window.kit.shapes import Box
from rpgsim.window.kit.style import SMALL
from rpgsim.window.panels.common import map_name
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.focus import Tab

_KEPT_FOR_FACTS, _SPACE = 300, 18


def status_bar(work: WindowWorkspace, rect: Rect, pointed: Cell | None) -> Pane:
    pane, game = Pane(work.ui, "status bar", rect), work.game
    pane.add(Box(Rect(0, 0, rect.width, 1), theme.BORDER))
    right = rect.width - 6
    for doubt in _doubts(work):
        chip = Rect(0, 3, pane.width_of(doubt, SMALL) + 34, rect.height - 5)
        chip.right = right
        if chip.left < _KEPT_FOR_FACTS:
            break
        pane.add(Box(chip, None, 5, hover=theme.HOVER))
        pane.icon((chip.left + 14, chip.centery), "warning", theme.WARNING, 14)
        pane.text(chip.move(26, 0), doubt, SMALL.coloured(theme.WARNING))
        pane.targets.append(Target(chip, doubt, partial(work.focus.show_tab, Tab.NOTES), "Read more in Notes (F8)"))
        right = chip.left - 2
    state = _state(work)
    clock, style = f"{state}  Frame {game.frame:,}", SMALL.coloured(theme.ACCENT) if state else SMALL
    right -= pane.text(Rect(0, 0, right - 6, rect.height), clock, style, align=1) + _SPACE

    facts = [
        (map_name(game.project, game.map.id), SMALL.coloured(theme.TEXT)),
        (f"{game.map.geometry.width}×{game.map.geometry.height}", SMALL),
        (f"Player {where(game.player.position)}", SMALL),
        (f"Speed {game.player.move_speed:g}", SMALL),
    ]
    if pointed:
        events = "".join(f"  {event.label}" for event in game.map.events_at(*pointed))
        facts.append((f"Pointer {where(pointed)}{events}", SMALL))
    left = 12
    for text, style in facts:
        if right - left > 40:
            left += pane.text(Rect(left, 0, right - left, rect.height), text, style) + _SPACE
    return pane


def _state(work: WindowWorkspace) -> str:
    playtest = work.playtest
    states = (
        (playtest.over, "Ended."),
        (playtest.asking, "Waiting for a choice."),
        (playtest.paused, "Paused."),
        (playtest.replaying, "Replaying; an arrow key takes over."),
        (work.game.interpreter.busy, "An event is running."),
    )
    return next((words for holds, words in states if holds), "")


def _doubts(work: WindowWorkspace) -> Iterator[str]:
    game = work.game
    if not game.commands:
        yield "Commands off"
    if work.narrator.stalls:
        yield "Stalled"
    if game.project.scripts.problem:
        yield "Scripts not read"
    if warnings := [each for each in work.script_warnings() if each != game.project.scripts.problem]:
        yield f"{count(len(warnings), 'script')} not simulated"
    if game.skipped_scripts:
        yield "Script calls skipped"
    if game.assumptions:
        yield "Outcomes assumed"
    if work.painter.art.missing:
        yield "Stand-in art"
