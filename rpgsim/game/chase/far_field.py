"""Guidance on maps too large to search in one frame."""

from typing import Self

from rpgsim.game.copying import shallow_copy
from rpgsim.search.flood import UNREACHED, Flood
from rpgsim.search.graph import Graph

_CELLS_PER_FRAME = 400
_CELLS_PER_FRAME_WHILE_WAITED_FOR = 2_500
_IDLE_FRAMES = 900
"""Longer than the slowest event takes to ask again."""

Question = tuple[Graph, int, frozenset[int]]
"""A graph, the goal and the walls."""


class FarField:
    """A flood for the question that was asked a moment ago, renewed a little each frame while anyone reads it."""

    def __init__(self) -> None:
        self._wanted: Question | None = None
        self._flooded: Question | None = None
        self._newer: Flood | None = None
        self._older: Flood | None = None
        self._idle = 0
        self._waited_for = False

    def clone(self) -> Self:
        if self._newer is not None:
            self._newer.shared = True
        return shallow_copy(self)

    def covering(self, cell: int, question: Question) -> Flood | None:
        """The newest flood that has reached the cell."""
        self._wanted, self._idle = question, 0
        for flood in (self._newer, self._older):
            if flood is not None and flood.steps[cell] != UNREACHED:
                return flood
        self._waited_for = True
        return None

    def update(self) -> None:
        self._idle += 1
        if self._wanted is None or self._idle > _IDLE_FRAMES:
            self._wanted = self._newer = self._older = None
            return
        if self._newer is None or (self._newer.finished and self._wanted != self._flooded):
            self._older, self._newer, self._flooded = self._newer, Flood(*self._wanted), self._wanted
        if self._newer.shared and not self._newer.finished:
            self._newer = self._newer.copy()
        self._newer.advance(_CELLS_PER_FRAME_WHILE_WAITED_FOR if self._waited_for else _CELLS_PER_FRAME)
        self._waited_for = False
