"""Watching the game's own search, a cell at a time."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.words.tile_words import where
from rpgsim.draw import theme
from rpgsim.draw.overlays.search import SEARCH_LEGEND
from rpgsim.game.characters.event import GameEvent
from rpgsim.text import Tone, count
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button
from rpgsim.window.kit.style import BODY, HEADING, QUIET, SMALL, STRONG
from rpgsim.window.panels.common import mover_row
from rpgsim.window.panels.panel import Panel
from rpgsim.workspace.search_viewer import SearchViewer

_CELL_WITH_NUMBERS = 64
_PICK = {"start": "Click the start cell on the map.", "goal": "Click the goal cell on the map."}


class SearchPanel(Panel):
    """Chooses a search, and plays it forward and back."""

    label, title, icon = "Watch A*", "Watch A* think", "route"

    def header(self, column: Column) -> None:
        focus = self.work.focus
        chaser, subject = focus.likeliest_chaser(), focus.search and focus.search.subject
        for_chaser = partial(focus.search_for, chaser) if chaser else None
        column.segments(
            Button("For a chaser", for_chaser, chosen=isinstance(subject, GameEvent)),
            Button("Between two cells", focus.pick_ends, chosen=bool(focus.picking) or isinstance(subject, tuple)),
        )

    def body(self, column: Column) -> None:
        focus = self.work.focus
        if focus.search is None:
            if focus.picking:
                column.text(_PICK[focus.picking], STRONG)
                mover_row(column, self.work)
            elif focus.likeliest_chaser():
                column.text("Click a chaser on the map, or any two cells.", STRONG)
            else:
                column.text("Nothing is chasing on this map. Click any two cells.", STRONG)
            column.text("The game pauses while you step through the search, forward and back.", QUIET)
            return
        search, replay = focus.search, focus.search.replay
        if isinstance(search.subject, GameEvent):
            column.text(f"{search.subject.label} to the player", STRONG)
        else:
            column.text(f"From {where(replay.start)} to {where(replay.goal)}", STRONG)
            mover_row(column, self.work)
        self._controls(column, search)
        self._current(column, search)
        column.heading("Change the search")
        diagonal, dijkstra = search.diagonal, search.dijkstra
        column.toggle("Eight directions", diagonal, partial(search.change, diagonal=not diagonal, dijkstra=dijkstra))
        column.toggle("Dijkstra: no guess", dijkstra, partial(search.change, diagonal=diagonal, dijkstra=not dijkstra))
        _counts(column, search)
        if isinstance(search.subject, GameEvent) and not search.subject.pursuit.applies:
            column.note(Tone.INFO, "This chaser is stock now, and does not search. This is what A* would do.")
        column.heading("On the map")
        column.legend(SEARCH_LEGEND.legend)
        column.text(SEARCH_LEGEND.help, QUIET)

    def _controls(self, column: Column, search: SearchViewer) -> None:
        replay = search.replay
        play = ("Pause the search", "pause") if search.playing else ("Play the search", "play")
        column.segments(
            Button("To the start", partial(search.go_to, 0), "first", icon_only=True),
            Button("One cell back", partial(search.move, -1), "back", "One cell back (,)", icon_only=True),
            Button(play[0], search.play_or_pause, play[1], primary=True, icon_only=True),
            Button("One cell on", partial(search.move, 1), "forward", "One cell on (.)", icon_only=True),
            Button("To the end", partial(search.go_to, replay.total), "last", icon_only=True),
        )
        column.bar(
            replay.step / max(replay.total, 1),
            lambda part: search.go_to(round(part * replay.total)),
            "Progress",
        )

    def _current(self, column: Column, search: SearchViewer) -> None:
        replay, work = search.replay, self.work
        seen = replay.seen(replay.current) if replay.current else None
        if replay.finished and replay.cost is None:
            words = "No route: it ran out of cells before it reached the start."
        elif replay.finished:
            words = f"Found a route of {count(len(replay.route) - 1, 'step')}, which costs {replay.cost:,}."
        elif replay.current and seen:
            words = f"At {where(replay.current)}: F {seen.f} = G {seen.g} (cost so far) + H {seen.h} (a guess)."
        else:
            words = f"It begins at the goal, {where(replay.goal)}, and works back."
        with column.box():
            column.text(f"{replay.step:,} of {count(replay.total, 'cell')} expanded", STRONG, gap=2)
            column.text(words, QUIET, lines=2)
            close_in = partial(work.viewport.close_in, work.game, *(replay.current or replay.goal), _CELL_WITH_NUMBERS)
            column.buttons(Button("Zoom to F, G and H", close_in, "magnifier"), Button("Fit", work.viewport.fit, "fit"))


def _counts(column: Column, search: SearchViewer) -> None:
    pane = column.pane
    column.y += 6
    with column.box():
        rows = [column.take(20, 2), column.take(20, 2), column.take(20)]
        for row, label in zip(rows, ("Cells expanded", "4 directions", "8 directions"), strict=True):
            pane.text(row, label, HEADING if row is rows[0] else QUIET)
        for dijkstra, name in ((False, "A*"), (True, "Dijkstra")):
            cells = [Rect(row.right - (66 if dijkstra else 132), row.top, 66, row.height) for row in rows]
            pane.text(cells[0], name, HEADING, align=1)
            for diagonal, cell in zip((False, True), cells[1:], strict=True):
                total = search.expanded.get((diagonal, dijkstra))
                shown = (diagonal, dijkstra) == (search.diagonal, search.dijkstra)
                style = STRONG.coloured(theme.ACCENT) if shown else SMALL if total is None else BODY
                pane.text(cell, "not tried" if total is None else f"{total:,}", style, align=1)
