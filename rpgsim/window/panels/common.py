"""Names and controls that several panels share."""

import unicodedata
from functools import partial

from rpgsim.data.project import Project
from rpgsim.passage.grids import Mover
from rpgsim.window.column import Column
from rpgsim.window.pane import Button
from rpgsim.window.workspace import Workspace


def map_name(project: Project, map_id: int) -> str:
    """As the editor's title bar has it."""
    info = project.map_infos.get(map_id)
    return f"{map_id:03}: {info.name}" if info and info.name else f"Map {map_id:03}"


def folded(text: str) -> str:
    """For searching, whatever the letter case, and with the wide letters of CJK keyboards as plain ones."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def mover_row(column: Column, work: Workspace) -> None:
    focus = work.focus
    column.segments(
        *(Button(mover.title(), partial(focus.set_mover, mover), chosen=mover is focus.mover) for mover in Mover)
    )
