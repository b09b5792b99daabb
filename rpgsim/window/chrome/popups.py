"""What opens over everything else: a menu, the list of keys or the file dialog."""

from pygame import Rect

from rpgsim.window.chrome.cell_menu import cell_menu
from rpgsim.window.chrome.checkpoint_menu import checkpoint_menu
from rpgsim.window.chrome.copy_menu import copy_menu
from rpgsim.window.chrome.file_dialog import file_dialog
from rpgsim.window.chrome.key_list import key_list
from rpgsim.window.chrome.speed_menu import speed_menu
from rpgsim.window.file_chooser import FileChooser
from rpgsim.window.kit.pane import Pane
from rpgsim.window.ui_state import CellMenu, CheckpointMenu, CopyMenu, KeyList, SpeedMenu
from rpgsim.window.workspace import WindowWorkspace


def popup(work: WindowWorkspace, window: Rect, map_area: Rect) -> list[Pane]:
    """Each pane's name begins with "popup", which lets it take clicks."""
    match work.ui.popup:
        case CellMenu() as menu:
            return [cell_menu(work, menu, window)]
        case CopyMenu() as text:
            return [copy_menu(work, text, window)]
        case CheckpointMenu() as checkpoints:
            return [checkpoint_menu(work, checkpoints, map_area)]
        case SpeedMenu():
            return [speed_menu(work, map_area)]
        case KeyList():
            return [key_list(work.ui, window)]
        case FileChooser() as chooser:
            return file_dialog(work, chooser, window)
    return []
