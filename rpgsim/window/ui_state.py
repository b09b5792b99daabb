"""Which parts of the interface are open. None of it bears on the game."""

from dataclasses import dataclass

from rpgsim.geometry import Cell
from rpgsim.window.file_chooser import FileChooser
from rpgsim.window.kit.state import KitState


@dataclass(frozen=True, slots=True)
class CellMenu:
    """The popup of a right-click on `cell`, with its corner `at` a point of the window."""

    cell: Cell
    at: tuple[int, int]


@dataclass(frozen=True, slots=True)
class KeyList:
    """The popup that lists the keys."""


@dataclass(slots=True)
class UiState(KitState):
    """The widgets' state, with this window's own popups and hint."""

    popup: CellMenu | KeyList | FileChooser | None = None
    """While one is open, the game waits."""
    show_welcome: bool = True

    def close_popup(self) -> None:
        self.popup = None

    def hide_welcome(self) -> None:
        self.show_welcome = False
