"""The list of keys that F1 shows."""

from pygame import Rect

from rpgsim.draw import theme
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button, Pane
from rpgsim.window.kit.style import BODY, QUIET, TITLE
from rpgsim.window.shortcuts import GROUPS
from rpgsim.window.ui_state import UiState

_KEY_COLUMN = 360


def key_list(ui: UiState, window: Rect) -> Pane:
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
                for shortcut, rect in column.rows(shortcuts, 23):
                    pane.key_cap(rect.left, rect.centery, shortcut.name)
                    pane.text(Rect(rect.left + 88, rect.top, rect.width - 88, rect.height), shortcut.meaning, BODY)
        bottom = max(bottom, column.y)
    column.y = bottom
    column.text("Save in the editor and the map here follows. Drop a project on the window to open it.", QUIET)
    column.finish(shrink=True).rect.center = window.center
    return pane
