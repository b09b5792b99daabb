"""The one source of what a map's tiles allow."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.records import Map, Tileset
from rpgsim.data.tiles import REGION_SHIFT, TERRAIN_TAG_SHIFT, Flag
from rpgsim.geometry import BIT, OFF_MAP, Cell, opposite
from rpgsim.passage.check import Tile, Verdict, check_layers, check_passage, open_sides
from rpgsim.passage.grids import Bits, Mask, Mover, all_sides, join_exits

VEHICLE_MASKS = {Mover.BOAT: Flag.BOAT, Mover.SHIP: Flag.SHIP}
_LAYERS_FROM_TOP = (2, 1, 0)


class Passage:
    """Grids are indexed `[y, x]`. They count tile events, but no character blocks here."""

    def __init__(self, data: Map, tileset: Tileset, star_fix: bool = False) -> None:
        self.data = data
        self.tileset = tileset
        self.star_fix = star_fix
        self.geometry = data.geometry
        self.tile_events: dict[Cell, tuple[Tile, ...]] = {}
        self._layer_flags = tileset.flags[data.data[:3]]

        self.exits: Bits = np.zeros((data.height, data.width), np.uint8)
        """The cell's own open sides."""
        for bit in BIT.values():
            self.exits |= self.passes(bit) * np.uint8(bit)
        self.edges: Bits = join_exits(self.geometry, self.exits)
        """The steps that both cells allow."""
        self.flags = np.bitwise_or.reduce(self._layer_flags)
        """Ladder, bush, counter and damage bits, which any layer can give."""

        # Flat views of the same memory, since numpy is slow to hand out single values.
        self.flat_edges = self.edges.ravel().data
        self.flat_flags = self.flags.ravel().data

    def stack(self, x: int, y: int) -> tuple[Tile, ...]:
        """The cell's tiles in the order that the engine asks them."""
        # Off the map the engine reads tile 0.
        ids = self.data.data[:3, y, x].tolist() if self.geometry.contains(x, y) else [0, 0, 0]
        layers = (Tile(ids[layer], int(self.tileset.flags[ids[layer]]), layer) for layer in _LAYERS_FROM_TOP)
        return (*self.tile_events.get((x, y), ()), *layers)

    def check(self, x: int, y: int, mask: int) -> Verdict:
        return check_passage(self.stack(x, y), mask, self.star_fix)

    def passes(self, mask: int) -> Mask:
        """`check` for every cell."""
        grid = check_layers(self._layer_flags, mask, self.star_fix)
        for x, y in self.tile_events:
            if self.geometry.contains(x, y):
                grid[y, x] = self.check(x, y, mask).is_open
        return grid

    def can_cross(self, x: int, y: int, direction: int, mover: Mover = Mover.PLAYER) -> bool:
        """Whether both cells' tiles allow a step, which may begin off the map."""
        leaving, entering = masks_for_step(direction, mover)
        next_x, next_y = self.geometry.neighbour(x, y, direction)
        return self.check(x, y, leaving).is_open and self.check(next_x, next_y, entering).is_open

    def edges_for(self, mover: Mover) -> Bits:
        if mover in VEHICLE_MASKS:
            return join_exits(self.geometry, all_sides(self.passes(VEHICLE_MASKS[mover])))
        return self.edges

    def airship_can_land(self, x: int, y: int) -> bool:
        return all(self.check(x, y, mask).is_open for mask in (Flag.AIRSHIP_LANDING, Flag.ALL_SIDES))

    def has(self, index: int, flag: Flag) -> bool:
        return index != OFF_MAP and self.flat_flags[index] & flag != 0

    @cached_property
    def terrain_tags(self) -> NDArray[np.uint16]:
        bottom, middle, top = self._layer_flags >> TERRAIN_TAG_SHIFT
        tags: NDArray[np.uint16] = np.where(top, top, np.where(middle, middle, bottom))
        return tags

    @cached_property
    def region_ids(self) -> NDArray[np.uint16]:
        regions: NDArray[np.uint16] = self.data.data[3] >> REGION_SHIFT
        return regions

    def lay_tile_events(self, x: int, y: int, events: Sequence[tuple[int, int]]) -> bool:
        """Set a cell's tile events as (event id, tile id), first on top. Returns whether that is a change."""
        tiles = tuple(Tile(tile, int(self.tileset.flags[tile]), event_id=event) for event, tile in events)
        if tiles == self.tile_events.get((x, y), ()):
            return False
        if tiles:
            self.tile_events[x, y] = tiles
        else:
            del self.tile_events[x, y]
        if self.geometry.contains(x, y):
            self.exits[y, x] = open_sides(self.stack(x, y), self.star_fix)
            self._rejoin(x, y)
        return True

    def _rejoin(self, x: int, y: int) -> None:
        for direction, bit in BIT.items():
            next_x, next_y = self.geometry.neighbour(x, y, direction)
            if self.geometry.contains(next_x, next_y):
                back = BIT[opposite(direction)]
                is_open = bool(self.exits[y, x] & bit and self.exits[next_y, next_x] & back)
                self.edges[y, x] = self.edges[y, x] & (0xF ^ bit) | bit * is_open
                self.edges[next_y, next_x] = self.edges[next_y, next_x] & (0xF ^ back) | back * is_open


def masks_for_step(direction: int, mover: Mover) -> tuple[int, int]:
    """What a step asks of the cell that it leaves, and of the cell that it enters."""
    if mover in VEHICLE_MASKS:
        return VEHICLE_MASKS[mover], VEHICLE_MASKS[mover]
    return BIT[direction], BIT[opposite(direction)]
