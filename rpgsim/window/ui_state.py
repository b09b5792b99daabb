"""Which parts of the interface are open. None of it bears on the game."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum

from rpgsim.geometry import Cell
from rpgsim.window.file_chooser import FileChooser
from rpgsim.window.kit.text_field import TextField


class Tab(StrEnum):
    INSPECT = "Inspect"
    CHASERS = "Chasers"
    SEARCH = "Watch A*"
    OVERLAYS = "Overlays"
    MAPS = "Maps"
    CHECK = "Check"
    NOTES = "Notes"
    SWITCHES = "Switches"


@dataclass(frozen=True, slots=True)
class CellMenu:
    cell: Cell
    at: tuple[int, int]


@dataclass(frozen=True, slots=True)
class KeyList:
    pass


@dataclass(slots=True)
class Scroll:
    offset: int = 0
    limit: int = 0
    subject: object = None
    """What the pane shows. A new subject starts at the top."""
    tallest: tuple[object, int] = (None, 0)
    """The key and the greatest height so far of the pane's steady rows."""

    def move_to(self, offset: float) -> None:
        self.offset = max(0, min(round(offset), self.limit))


@dataclass(slots=True)
class UiState:
    scale: float = 1.0
    """Pixels to a point."""
    tab: Tab | None = Tab.CHASERS
    popup: CellMenu | KeyList | FileChooser | None = None
    """While one is open, the game waits."""
    typing: TextField | None = None
    pointer: tuple[int, int] | None = None
    """In pixels; `None` outside the window."""
    option: int = 0
    """The highlighted answer of a Show Choices, counted from the top."""
    show_welcome: bool = True
    scrolls: defaultdict[str, Scroll] = field(default_factory=lambda: defaultdict(Scroll))

    def close_popup(self) -> None:
        self.popup = None

    def hide_welcome(self) -> None:
        self.show_welcome = False
