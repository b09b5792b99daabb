"""The popup in which the user names this moment, or goes back to one that has a name."""

from functools import partial

from pygame import Rect

from rpgsim.clock import FRAMES_PER_SECOND
from rpgsim.draw import theme
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button, Pane
from rpgsim.window.kit.style import HEADING, QUIET, SMALL
from rpgsim.window.kit.text_field import TextField
from rpgsim.window.ui_state import CheckpointMenu
from rpgsim.window.workspace import WindowWorkspace


def clock(frame: int) -> str:
    minutes, tenths = divmod(frame * 10 // FRAMES_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def show_checkpoints(work: WindowWorkspace) -> None:
    name = TextField(work.travel.free_name(), on_enter=lambda: _add(work, name))
    name.select_all()
    work.ui.popup, work.ui.typing = CheckpointMenu(name), name


def checkpoint_menu(work: WindowWorkspace, menu: CheckpointMenu, above: Rect) -> Pane:
    pane = Pane(work.ui, "popup checkpoints", Rect(above.left + 8, 0, 320, max(above.bottom - 60, 0)))
    pane.border = theme.FAINT
    column = Column(pane, 14)
    column.text("Name this moment", HEADING, gap=6)
    row = column.take(32)
    pane.field(Rect(row.topleft, (row.width - 66, row.height)), menu.name, "Its name", "flag")
    pane.button(Rect(row.right - 60, row.top, 60, row.height), Button("Add", menu.name.on_enter, primary=True))
    if checkpoints := list(work.travel.checkpoints.items()):
        column.heading("Go back to")
        for (name, checkpoint), rect in column.rows(checkpoints, 30):
            rect.width -= 34
            column.row(rect, name, partial(_go_to, work, name))
            width = pane.text(rect, clock(checkpoint.frame), SMALL, align=1)
            pane.text(Rect(rect.topleft, (rect.width - width - 8, rect.height)), name)
            forget = partial(work.travel.remove_checkpoint, name)
            button = Button(f"Forget {name}", forget, "close", flat=True, icon_only=True)
            pane.button(Rect(rect.right + 10, rect.top + 1, 28, 28), button)
    else:
        column.text("You can come back to it even after a restart.", QUIET)
    column.finish(shrink=True).rect.bottom = above.bottom - 6
    return pane


def _add(work: WindowWorkspace, name: TextField) -> None:
    work.travel.add_checkpoint(name.text)
    work.ui.close_popup()


def _go_to(work: WindowWorkspace, name: str) -> None:
    work.ui.close_popup()
    work.travel.go_to_checkpoint(name)
