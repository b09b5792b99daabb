"""The editor's map tree, with each map's chasers counted."""

from functools import partial

from pygame import Rect

from rpgsim.data.records import MapInfo
from rpgsim.data.typed_names import folded, map_id_in
from rpgsim.draw import theme
from rpgsim.text import Tone, count
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button
from rpgsim.window.kit.style import BODY, QUIET, SMALL, STRONG
from rpgsim.window.kit.text_field import TextField
from rpgsim.window.panels.common import map_name
from rpgsim.window.panels.panel import Panel
from rpgsim.window.panels.saves import list_saves
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.jobs import MapCount

_ROW, _INDENT, _DEEPEST = 28, 14, 8


class MapsPanel(Panel):
    """Lists and searches the maps. A click starts the game on one. It lists the saves too."""

    label, title, icon = "Maps", "Maps", "map"

    def __init__(self, work: WindowWorkspace) -> None:
        super().__init__(work)
        self._query = TextField(on_enter=self._open_first)
        self._only_chasers = False
        self._lists_saves = False

    def subject(self) -> object:
        return self.work.game.project.root, self._query.text, self._only_chasers, self._lists_saves

    def header(self, column: Column) -> None:
        work = self.work
        column.segments(
            Button("All maps", partial(self._show, saves=False), chosen=not self._lists_saves),
            Button("Saves", partial(self._show, saves=True), chosen=self._lists_saves),
        )
        if self._lists_saves:
            return
        work.counts.want(work.game.project, work.game.scenario)
        column.field(self._query, "Search by name or number")
        column.toggle("Only maps with chasers", self._only_chasers, self._toggle_filter)
        if progress := work.counts.progress:
            column.text(f"Counting chasers: {progress.done:,} of {count(progress.total, 'map')}", SMALL)
        else:
            chasers = count(sum(each.chasers for each in work.counts.results), "chaser")
            column.text(f"{count(len(work.game.project.map_infos), 'map')}, {chasers}", SMALL)

    def body(self, column: Column) -> None:
        if self._lists_saves:
            list_saves(column, self.work)
            return
        if self.work.counts.error:
            column.note(Tone.ERROR, self.work.counts.error)
        counts = {each.map_id: each for each in self.work.counts.results}
        listed = self._listed()
        if not listed:
            still_counting = self._only_chasers and self.work.counts.progress
            column.text("None so far." if still_counting else "No map matches.", QUIET)
        ids = [info.id for _, info in listed]
        if not self._query.text and self.work.game.map.id in ids:
            column.open_at(ids.index(self.work.game.map.id), len(ids), _ROW)
        for (depth, info), rect in column.rows(listed, _ROW):
            self._row(column, rect, depth, info, counts.get(info.id))

    def _listed(self) -> list[tuple[int, MapInfo]]:
        project, query = self.work.game.project, folded(self._query.text)
        if not (query or self._only_chasers):
            return list(project.map_tree())
        typed_id = map_id_in(query)
        with_chasers = {each.map_id for each in self.work.counts.results if each.chasers}
        found = [
            (0, info)
            for _, info in project.map_tree()
            if (info.id == typed_id or query in folded(map_name(project, info.id)))
            and (info.id in with_chasers or not self._only_chasers)
        ]
        return sorted(found, key=lambda each: each[1].id != typed_id)

    def _row(self, column: Column, rect: Rect, depth: int, info: MapInfo, counted: MapCount | None) -> None:
        pane, is_open = column.pane, info.id == self.work.game.map.id
        error = counted and counted.error
        column.row(rect, info.label, partial(self.work.open_map, info.id), is_open, error or "")
        right = rect.right - 2
        if error:
            right -= pane.text(rect, "Can't be read", SMALL.coloured(theme.BAD), align=1)
        elif counted and counted.chasers:
            right -= pane.text(rect, count(counted.chasers, "chaser"), SMALL.coloured(theme.ACCENT), align=1)
        left = rect.left + 2 + min(depth, _DEEPEST) * _INDENT
        left += pane.text(Rect(left, rect.top, 50, rect.height), f"{info.id:03}", SMALL) + 8
        pane.text(Rect(left, rect.top, right - left - 8, rect.height), info.name, STRONG if is_open else BODY)

    def _show(self, *, saves: bool) -> None:
        self._lists_saves = saves
        self.work.saves.outdate()  # A playtest may have saved since.

    def _toggle_filter(self) -> None:
        self._only_chasers = not self._only_chasers

    def _open_first(self) -> None:
        if self._query.text and (listed := self._listed()):
            self.work.open_map(listed[0][1].id)
