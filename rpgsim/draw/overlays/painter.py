"""Drawing the chosen overlays over a running game."""

from collections.abc import Collection

from pygame import Surface

from rpgsim.draw.view import View
from rpgsim.game.game import Game
from rpgsim.passage.grids import Mover


class OverlayPainter:
    def paint(
        self, surface: Surface, view: View, game: Game, names: Collection[str], mover: Mover = Mover.PLAYER
    ) -> None:
        """Draw over a surface that already shows the game through this view."""
