"""Who is in the way on each cell."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Self

from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import OFF_MAP
from rpgsim.passage.movers import PLAIN, Gait, Mover, blocks

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent


class Occupancy:
    """The cells of a map's events and boats, kept up to date as they move. The party is not in it."""

    def __init__(self, shared_cells: frozenset[int] = frozenset()) -> None:
        self.shared_cells = shared_cells
        """Where a region's rule lets anybody in, whoever is there."""
        self.solid: dict[int, list[GameEvent]] = {}
        """The events without Through on each cell."""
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

    def keeps_out(self, cell: int, mover: Mover, gait: Gait = PLAIN) -> bool:
        """Whether an event or a boat on this cell blocks the mover."""
        if cell in self.solid:
            for event in self.solid[cell]:
                if blocks(event.priority, False, mover, gait):
                    return cell not in self.shared_cells
        return cell in self.boats and mover is not Mover.AIRSHIP and cell not in self.shared_cells

    def blocks_party(self, cell: int) -> bool:
        return self.keeps_out(cell, Mover.PLAYER)

    def blocked_cells(self, mover: Mover, gait: Gait = PLAIN) -> list[int]:
        return [cell for cell in (*self.solid, *self.boats) if self.keeps_out(cell, mover, gait)]

    def crowd(self, gait: Gait = PLAIN) -> Collection[int]:
        """The cells where another event is in an event's way now."""
        if gait is PLAIN and not self.shared_cells:
            return self.solid
        return [cell for cell in self.solid if self.keeps_out(cell, Mover.EVENT, gait)]

    def walls(self, gait: Gait = PLAIN) -> frozenset[int]:
        """The cells where an event is kept out by a blocker that will not move."""
        walls = self._parked if gait.passes_events else self._parked.union(self._fixed.values())
        return walls - self.shared_cells if self.shared_cells else walls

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
