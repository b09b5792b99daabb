"""Signs on single characters, cells and steps."""

from collections.abc import Iterable

from pygame import Surface

from rpgsim.data.records import Map
from rpgsim.draw.view import View
from rpgsim.game.game import Game
from rpgsim.geometry import Cell


def draw_touches(surface: Surface, view: View, game: Game) -> None: ...
def draw_player_marker(surface: Surface, view: View, game: Game) -> None: ...
def mark_cell(surface: Surface, view: View, map_record: Map, cell: Cell, label: str = "") -> None: ...
def mark_cells(surface: Surface, view: View, map_record: Map, cells: Iterable[Cell]) -> None: ...
def mark_step(
    surface: Surface, view: View, map_record: Map, cell: Cell, direction: int, is_open: bool
) -> None: ...
