"""Who is in the way on each cell."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from rpgsim.data.codes import Priority
from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import OFF_MAP

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent


class Occupancy:
    def __init__(self) -> None:
        self.solid: dict[int, list[GameEvent]] = {}
        """The events without Through on each cell. Any of them stops another event, whatever its priority."""
        self.boats: frozenset[int] = frozenset()
        """The cells of the boat and the ship."""
        self.version = 0
        """Rises when a wall or a tile event may have changed."""
        self._parked: frozenset[int] = frozenset()
        self._fixed: dict[int, int] = {}

    def clone(self, events: Mapping[int, GameEvent]) -> Self:
        twin = shallow_copy(self)
        twin.solid = {
            cell: [events[here[0].id]] if len(here) == 1 else [events[event.id] for event in here]
            for cell, here in self.solid.items()
        }
        twin._fixed = self._fixed.copy()
        return twin

    def blocks_party(self, cell: int) -> bool:
        return cell in self.boats or any(event.priority is Priority.NORMAL for event in self.solid.get(cell, ()))

    def walls(self) -> frozenset[int]:
        """The cells with a blocker that will not move."""
        return self._parked.union(self._fixed.values())

    def move(self, event: GameEvent, old: int, new: int) -> None:
        """Either cell may be `OFF_MAP`, for an event that is in nobody's way."""
        solid = self.solid
        if old != OFF_MAP:
            if len(solid[old]) == 1:
                del solid[old]
            else:
                solid[old].remove(event)
        if new != OFF_MAP:
            solid.setdefault(new, []).append(event)

    def set_wall(self, event: GameEvent, cell: int) -> None:
        if cell == OFF_MAP:
            del self._fixed[event.id]
        else:
            self._fixed[event.id] = cell
        self.version += 1

    def set_boats(self, cells: frozenset[int], parked: frozenset[int]) -> None:
        self.boats = cells
        if parked != self._parked:
            self._parked = parked
            self.version += 1
