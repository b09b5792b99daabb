"""A map's passability as rows of hex digits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.tiles import Flag
from rpgsim.game.game import Game
from rpgsim.passage.movers import Mover

_DIGITS = np.frombuffer(b"0123456789abcdef", np.uint8)
_FLAGS_SHIFT = 5


def grid_json(game: Game) -> dict[str, Any]:
    game_map, passage = game.map, game.map.passage
    grids = {
        "exits": passage.exits,
        "tiles": passage.edges,
        "player": game_map.steps_for(Mover.PLAYER),
        "event": game_map.steps_for(Mover.EVENT),
        "boat": passage.passes(Flag.BOAT),
        "ship": passage.passes(Flag.SHIP),
        "airship_land": passage.passes(Flag.AIRSHIP_LANDING) & passage.passes(Flag.ALL_SIDES),
        "flags": passage.flags >> _FLAGS_SHIFT & 0xF,
        "terrain": passage.terrain_tags,
    }
    return {
        "map": game_map.id,
        "width": game_map.data.width,
        "height": game_map.data.height,
        "switches": sorted(game.state.switches),
        **{name: _rows(grid) for name, grid in grids.items()},
    }


def _rows(grid: NDArray[Any]) -> list[str]:
    return [row.tobytes().decode() for row in _DIGITS[grid.astype(np.uint8)]]
