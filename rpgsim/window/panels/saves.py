"""The game's saves, each with its map and play time. They share the Maps tab."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.words.save_words import ListedSave
from rpgsim.draw import theme
from rpgsim.text import Tone
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.style import BODY, QUIET, SMALL, STRONG
from rpgsim.window.panels.common import map_name
from rpgsim.window.workspace import WindowWorkspace

_ROW, _LINE = 46, 22


def list_saves(column: Column, work: WindowWorkspace) -> None:
    job = work.saves
    job.want(work.game.project, work.game.scenario)
    if job.error:
        column.note(Tone.ERROR, job.error)
    elif not job.results:
        column.text("Looking for saves." if job.progress else "The game's folder has no saves.", QUIET)
    for listed, rect in column.rows(job.results, _ROW):
        _row(column, work, listed, rect)
    column.text("To start from a save that is somewhere else, drop it on this window.", QUIET)


def _row(column: Column, work: WindowWorkspace, listed: ListedSave, rect: Rect) -> None:
    pane, summary, is_open = column.pane, listed.summary, listed.name == work.game.scenario.save
    column.row(rect, listed.name, partial(work.load_save, listed.name), is_open, listed.error or "")
    top = Rect(rect.left + 2, rect.top + 2, rect.width - 4, _LINE)
    below = top.move(0, _LINE - 2)
    if summary is None:
        pane.text(below, "Can't be read", SMALL.coloured(theme.BAD))
    else:
        top.width -= pane.text(top, summary.play_time, SMALL, align=1) + 8
        is_known = summary.map_id in work.game.project.map_infos
        where = map_name(work.game.project, summary.map_id) if is_known else f"{summary.map_id:03}: no such map"
        pane.text(below, where, SMALL)
    pane.text(top, listed.name, STRONG if is_open else BODY)
