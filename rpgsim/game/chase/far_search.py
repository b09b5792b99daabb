"""Guidance on maps too large to search in one frame."""

from collections.abc import Hashable
from typing import NamedTuple, Self

from rpgsim.game.copying import shallow_copy
from rpgsim.search.flood import UNREACHED, Flood
from rpgsim.search.graph import Graph

_CELLS_PER_FRAME = 400
_CELLS_PER_FRAME_WHILE_WAITED_FOR = 2_500
_IDLE_FRAMES = 900
"""Longer than the slowest event takes to ask again."""


class FloodRequest(NamedTuple):
    """What a flood measures: the steps to `goal` that avoid `walls`."""

    graph: Graph
    goal: int
    walls: frozenset[int]


class FarSearch:
    """Distances to the goal, for chasers too far away for A*.

    The breadth-first search behind them advances a fixed number of cells a frame, so they can be some frames old.
    Two floods are kept: chasers follow the finished one until the newer one reaches them.
    """

    def __init__(self) -> None:
        self._wanted: FloodRequest | None = None
        self._begun_for: FloodRequest | None = None
        self._newer: Flood | None = None
        self._older: Flood | None = None
        self._idle_frames = 0
        self._waited_for = False

    def clone(self) -> Self:
        if self._newer is not None:
            self._newer.shared = True
        return shallow_copy(self)

    def state_key(self) -> Hashable:
        floods = [(flood.goal, hash(flood.steps.tobytes())) for flood in (self._newer, self._older) if flood]
        return self._wanted, self._begun_for, self._idle_frames, self._waited_for, *floods

    def covering(self, index: int, request: FloodRequest) -> Flood | None:
        """The newest flood that has reached the cell. The next flood to begin will be for this request."""
        self._wanted, self._idle_frames = request, 0
        for flood in (self._newer, self._older):
            if flood is not None and flood.steps[index] != UNREACHED:
                return flood
        self._waited_for = True
        return None

    def update(self) -> None:
        self._idle_frames += 1
        if self._wanted is None or self._idle_frames > _IDLE_FRAMES:
            self._wanted = self._newer = self._older = None
            return
        if self._newer is None or (self._newer.finished and self._wanted != self._begun_for):
            self._older, self._newer, self._begun_for = self._newer, Flood(*self._wanted), self._wanted
        if self._newer.shared and not self._newer.finished:
            self._newer = self._newer.copy()
        self._newer.advance(_CELLS_PER_FRAME_WHILE_WAITED_FOR if self._waited_for else _CELLS_PER_FRAME)
        self._waited_for = False
