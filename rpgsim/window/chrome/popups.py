"""What opens over everything else: the cell's menu, the list of keys or the file dialog."""

from pygame import Rect

from rpgsim.window.chrome.cell_menu import cell_menu
from rpgsim.window.chrome.file_dialog import file_dialog
from rpgsim.window.chrome.key_list import key_list
from rpgsim.window.file_chooser import FileChooser
from rpgsim.window.kit.pane import Pane
from rpgsim.window.ui_state import CellMenu, KeyList
from rpgsim.window.workspace import WindowWorkspace


def popup(work: WindowWorkspace, window: Rect) -> list[Pane]:
    """Each pane's name begins with "popup", which lets it take clicks."""
    match work.ui.popup:
        case CellMenu() as menu:
            return [cell_menu(work, menu, window)]
        case KeyList():
            return [key_list(work.ui, window)]
        case FileChooser() as chooser:
            return file_dialog(work, chooser, window)
    return []
