"""Guidance for distant chasers on maps too large to search in one frame."""

from rpgsim.game.layout import Layout
from rpgsim.search.flood import UNREACHED, Flood

_CELLS_PER_FRAME = 400
_CELLS_PER_FRAME_WHILE_WAITED_FOR = 2_500
_IDLE_FRAMES = 180


class FarField:
    """A flood from where the target was a moment ago, renewed a little each frame while anyone reads it."""

    def __init__(self) -> None:
        self._wanted: tuple[Layout, int] | None = None
        self._flooded: tuple[Layout, int] | None = None
        self._newer: Flood | None = None
        self._older: Flood | None = None
        self._idle = _IDLE_FRAMES
        self._waited_for = False

    def covering(self, cell: int, layout: Layout, goal: int) -> Flood | None:
        """The newest flood that has reached the cell."""
        self._wanted, self._idle = (layout, goal), 0
        for flood in (self._newer, self._older):
            if flood is not None and flood.steps[cell] != UNREACHED:
                return flood
        self._waited_for = True
        return None

    def update(self) -> None:
        if self._wanted is None or self._idle >= _IDLE_FRAMES:
            return
        self._idle += 1
        if self._newer is None or (self._newer.finished and self._wanted != self._flooded):
            layout, goal = self._flooded = self._wanted
            self._older, self._newer = self._newer, Flood(layout.graph, goal, layout.walls)
        self._newer.advance(_CELLS_PER_FRAME_WHILE_WAITED_FOR if self._waited_for else _CELLS_PER_FRAME)
        self._waited_for = False
