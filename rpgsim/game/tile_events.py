"""Events that count as ground: a tile for a graphic, and Below Characters."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from rpgsim.data.codes import Priority
from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import Cell

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent
    from rpgsim.game.map import GameMap


class TileEvents:
    """Keeps the map's passage grids true to them.

    The engine lists them only at a refresh, but reads their position, Through and tile live.
    """

    def __init__(self, game_map: GameMap) -> None:
        self._map = game_map
        self._laid_at: dict[GameEvent, Cell] = {}

    def clone(self, game_map: GameMap) -> Self:
        twin = shallow_copy(self)
        twin._map = game_map
        twin._laid_at = {game_map.events[event.id]: cell for event, cell in self._laid_at.items()}
        return twin

    def relist(self, events: Iterable[GameEvent], *, force: bool = False) -> None:
        listed = [event for event in events if event.tile_id and event.priority is Priority.BELOW]
        if not force and listed == list(self._laid_at):
            return
        before = self._laid_at
        self._laid_at = {event: event.position for event in listed}
        for event in (*before, *listed):
            event.is_tile_event = event in self._laid_at
        self._lay({*before.values(), *self._laid_at.values()})

    def relay(self, event: GameEvent) -> None:
        left, self._laid_at[event] = self._laid_at[event], event.position
        self._lay({left, event.position})

    def _lay(self, cells: set[Cell]) -> None:
        stacks: dict[Cell, list[tuple[int, int]]] = {cell: [] for cell in cells}
        for event, cell in self._laid_at.items():
            if cell in stacks and not event.through:
                stacks[cell].append((event.id, event.tile_id))
        for (x, y), stack in stacks.items():
            if self._map.passage.lay_tile_events(x, y, stack):
                self._map.occupancy.version += 1
