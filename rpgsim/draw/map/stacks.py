"""A map as a few distinct *stacks* of pieces, and the stack that each cell shows.

Even a 500x500 map has only hundreds or thousands of stacks, so each is flattened once and then copied.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.records import Map, Tileset
from rpgsim.data.tiles import SHEET_IDS, Flag
from rpgsim.draw.map.tile_art import TILE_IDS, Part

_ID_BITS = (TILE_IDS - 1).bit_length()
_SHADOW_BITS = 0xF


@dataclass(frozen=True, slots=True)
class Stacks:
    of_cell: NDArray[np.intp]
    """Indexed `[y, x]`."""
    ground: NDArray[np.intp]
    """For each stack, the pieces below characters from back to front. 0 is no piece."""
    stars: NDArray[np.intp]
    """Likewise above characters."""


def find_stacks(map_record: Map, tileset: Tileset) -> Stacks:
    tiles = np.where(map_record.data[:3] < TILE_IDS, map_record.data[:3], 0)
    shadows = map_record.data[3] & _SHADOW_BITS
    ids = np.arange(TILE_IDS)
    flags = tileset.flags[:TILE_IDS]
    is_star = (flags & Flag.STAR > 0) & (ids < SHEET_IDS["A1"].start)
    is_table = (flags & Flag.COUNTER > 0) & (ids >= SHEET_IDS["A2"].start) & (ids < SHEET_IDS["A2"].stop)
    # Legs on the last row come round to the first, whether or not the map loops.
    tables_above = np.roll(tiles * is_table[tiles], 1, axis=1)

    of_cell = _number_alike(shadows.astype(np.intp), tiles)
    if tables_above.any():
        of_cell = _number_alike(of_cell, tables_above)
    example = np.empty(of_cell.max() + 1, np.intp)
    example[of_cell.ravel()] = np.arange(of_cell.size)

    layers = tiles.reshape(3, -1)[:, example].astype(np.intp)
    legs = _as_part(Part.LEGS, tables_above.reshape(3, -1)[:, example])
    shadow = _as_part(Part.SHADOW, shadows.ravel()[example])
    low = np.where(is_star[layers], 0, layers)
    is_solid = flags[np.where(low[1], low[1], low[0])] & (Flag.ALL_SIDES | Flag.STAR) == Flag.ALL_SIDES
    low[2] += Part.ON_SOLID * (is_solid & (low[2] > 0) & (low[2] < SHEET_IDS["E"].stop))
    ground = [low[0], legs[0], low[1], legs[1], shadow, low[2], legs[2]]
    return Stacks(of_cell, np.column_stack(ground), np.where(is_star[layers], layers, 0).T)


def _number_alike(groups: NDArray[np.intp], layers: NDArray[np.uint16]) -> NDArray[np.intp]:
    """Number the cells from 0, alike exactly where they agree in `groups` and on every layer."""
    keys = groups
    for layer in layers:
        keys = keys << _ID_BITS | layer
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


def _as_part(part: Part, ids: NDArray[np.uint16]) -> NDArray[np.intp]:
    return np.where(ids, ids.astype(np.intp) + part, 0)
