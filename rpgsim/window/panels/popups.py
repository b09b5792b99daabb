"""What opens over everything else: the cell's menu, the list of keys, the file dialog and tooltips."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.tile_words import where
from rpgsim.draw import theme
from rpgsim.game.edits import AddChaser, PlacePlayer
from rpgsim.window.column import Column
from rpgsim.window.file_chooser import FileChooser
from rpgsim.window.pane import Action, Button, Pane
from rpgsim.window.panels.file_dialog import file_dialog
from rpgsim.window.shortcuts import GROUPS
from rpgsim.window.style import BODY, HEADING, QUIET, SMALL, TITLE
from rpgsim.window.ui_state import CellMenu, KeyList, UiState
from rpgsim.window.workspace import Workspace

_MOST_EVENTS = 4
_KEY_COLUMN = 360


def popup(work: Workspace, window: Rect) -> list[Pane]:
    """Each pane's name begins with "popup", which lets it take clicks."""
    match work.ui.popup:
        case CellMenu() as menu:
            return [_cell_menu(work, menu, window)]
        case KeyList():
            return [_key_list(work.ui, window)]
        case FileChooser() as chooser:
            return file_dialog(work, chooser, window)
    return []


def tooltip(ui: UiState, text: str, beside: Rect, window: Rect) -> Pane:
    pane = Pane(ui, "tooltip", Rect(0, 0, 0, window.height), theme.INK)
    pane.border, pane.rect.width = theme.BORDER, min(pane.width_of(text, SMALL), 340) + 18
    column = Column(pane, 8)
    column.text(text, SMALL.coloured(theme.TEXT))
    column.finish(shrink=True)
    pane.rect.midtop = beside.centerx, beside.bottom + 6
    if pane.rect.bottom > window.bottom:
        pane.rect.bottom = beside.top - 6
    pane.rect.clamp_ip(window.inflate(-8, 0))
    return pane


def _cell_menu(work: Workspace, menu: CellMenu, window: Rect) -> Pane:
    focus, cell = work.focus, menu.cell
    items: list[tuple[str, str, Action]] = [
        ("Put the player here", "follow", partial(work.edit, PlacePlayer(*cell))),
        ("Add a chaser here", "plus", partial(work.edit, AddChaser(*cell))),
        ("Why can't I walk here?", "magnifier", partial(focus.inspect_cell, cell)),
        ("Search from here", "route", partial(focus.set_end, "start", cell)),
        ("Search to here", "last", partial(focus.set_end, "goal", cell)),
    ]
    events = work.game.map.events_at(*cell)[:_MOST_EVENTS]
    items += [(event.label, "event", partial(focus.select, event)) for event in events]
    pane = Pane(work.ui, "popup menu", Rect(menu.at, (230, window.height)))
    pane.border = theme.FAINT
    column = Column(pane, 12)
    column.text(f"Cell {where(cell)}", HEADING, gap=4)
    for (label, icon, action), rect in column.rows(items, 30):
        column.row(rect, label, action)
        pane.icon((rect.left + 9, rect.centery), icon, theme.MUTED)
        pane.text(Rect(rect.left + 28, rect.top, rect.width - 28, rect.height), label)
    column.y -= 6
    column.finish(shrink=True).rect.clamp_ip(window)
    return pane


def _key_list(ui: UiState, window: Rect) -> Pane:
    count = 2 if window.width >= 2 * _KEY_COLUMN + 70 else 1
    pane = Pane(ui, "popup keys", Rect(0, 0, count * _KEY_COLUMN + 40, window.height - 24).clip(window))
    pane.border, pane.dims_the_rest = theme.FAINT, True
    column = Column(pane, 20)
    close = Button("Close", ui.close_popup, "close", flat=True, icon_only=True)
    pane.button(Rect(pane.rect.width - 46, column.y - 4, 32, 32), close)
    column.text("Keys", TITLE, gap=0)
    top, bottom, groups = column.y, column.y, list(GROUPS.items())
    for side, part in enumerate((groups[:3], groups[3:]) if count == 2 else (groups,)):
        column.y = top
        with column.indented(side * (_KEY_COLUMN + 10), (count - 1 - side) * (_KEY_COLUMN + 10)):
            for name, shortcuts in part:
                column.heading(name)
                for shortcut, rect in column.rows(shortcuts, 26):
                    pane.key_cap(rect.left, rect.centery, shortcut.name)
                    pane.text(Rect(rect.left + 88, rect.top, rect.width - 88, rect.height), shortcut.meaning, BODY)
        bottom = max(bottom, column.y)
    column.y = bottom
    column.text("Save in the editor and the map here follows. Drop a project on the window to open it.", QUIET)
    column.finish(shrink=True).rect.center = window.center
    return pane
