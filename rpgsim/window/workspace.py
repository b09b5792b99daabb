"""The workspace as the window holds it."""

from functools import cached_property

from rpgsim.draw.art import Art
from rpgsim.draw.map.painter import GamePainter
from rpgsim.window.ui_state import UiState
from rpgsim.workspace.workspace import Workspace


class WindowWorkspace(Workspace):
    """A `Workspace` with the two things that need pygame: the state of the widgets, and the map's painter."""

    _painter: GamePainter | None = None

    @cached_property
    def ui(self) -> UiState:
        return UiState()

    @property
    def painter(self) -> GamePainter:
        """Each reading of the project gets a new one, which loads its images afresh."""
        if self._painter is None or self._painter.art.project.files is not self.game.project.files:
            self._painter = GamePainter(Art(self.game.project))
        return self._painter
