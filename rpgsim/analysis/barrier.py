"""What cuts a chaser off from the player."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rpgsim.analysis.reach import reach
from rpgsim.analysis.why import Cause, explain_step
from rpgsim.game.characters.event import GameEvent
from rpgsim.geometry import BIT, OFF_MAP, STRAIGHT, toward
from rpgsim.passage.grids import Mask, Mover, all_sides, join_exits


def find_barrier(chaser: GameEvent) -> Cause | None:
    """The closed step that most plainly keeps the two apart, or `None` if the chaser can get to a touch."""
    game, game_map = chaser.game, chaser.map
    geometry, edges, player = game_map.geometry, game_map.passage.edges, game.player
    if OFF_MAP in (chaser.cell, player.cell):
        return None
    layout = game_map.layout()
    own_regions, their_regions = layout.regions_at(chaser.cell), layout.regions_at(player.cell)
    sx, sy = chaser.offset_from(player)
    if own_regions & their_regions or abs(sx) + abs(sy) <= 1:
        return None
    labels = layout.regions.labels()
    own, theirs = _area(labels, own_regions, chaser.cell), _area(labels, their_regions, player.cell)

    # Best is an event or a boat with the player's side open beyond it; next a single closed edge between the two
    # sides; and failing those, whatever is in the way where the chaser can get nearest.
    far_sides = [(theirs, False)]
    if player.cell in layout.walls or any(layout.regions_at(wall) & their_regions for wall in layout.walls):
        beyond = reach(game_map, join_exits(geometry, edges & all_sides(~own)), (), [player.cell])
        far_sides.insert(0, (beyond, True))
    for far_side, open_edge in far_sides:
        crossings = []
        for direction in STRAIGHT:
            border = own & geometry.neighbours(far_side, direction)
            if open_edge:
                border &= edges & BIT[direction] != 0
            if border.any():
                crossings.append((*_nearest(chaser, border), direction))
        if crossings:
            _, cell, direction = min(crossings)
            return explain_step(game, cell, direction, Mover.EVENT).causes[0]
    _, cell = _nearest(chaser, own)
    direction = toward(*geometry.offset(*cell, *player.position))[0]
    nearest = explain_step(game, cell, direction, Mover.EVENT).causes[0]
    if nearest.kind in ("event", "vehicle"):
        return replace(nearest, message=f"{nearest.message} Beyond it the tiles close the way too.")
    return nearest


def _area(labels: NDArray[np.int32], regions: set[int], start: int) -> Mask:
    area = np.zeros(labels.shape, np.bool_)
    area.flat[start] = True
    for region in regions:
        area |= labels == region
    return area


def _nearest(chaser: GameEvent, cells: Mask) -> tuple[int, tuple[int, int]]:
    """Of these cells, the one nearest to the player, with its distance."""
    geometry, player = chaser.map.geometry, chaser.game.player
    ys, xs = np.nonzero(cells)
    across, along = abs(xs - player.x), abs(ys - player.y)
    if geometry.loop_x:
        across = np.minimum(across, geometry.width - across)
    if geometry.loop_y:
        along = np.minimum(along, geometry.height - along)
    best = int(np.argmin(across + along))
    return int(across[best] + along[best]), (int(xs[best]), int(ys[best]))
