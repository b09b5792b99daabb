"""What cuts a chaser off from the player."""

from dataclasses import replace

import numpy as np

from rpgsim.analysis.reach import reach
from rpgsim.analysis.why import Cause, explain_step
from rpgsim.game.event import GameEvent
from rpgsim.geometry import BIT, OFF_MAP, STRAIGHT, toward
from rpgsim.passage.grids import Mask, Mover, all_sides, join_exits


def find_barrier(chaser: GameEvent) -> Cause | None:
    """The closed step that most plainly keeps the two apart, or `None` if a route joins them."""
    game, game_map = chaser.game, chaser.map
    geometry, edges, player = game_map.geometry, game_map.passage.edges, game.player
    if OFF_MAP in (chaser.cell, player.cell):
        return None
    layout = game_map.layout()
    if layout.regions_at(chaser.cell) & layout.regions_at(player.cell):
        return None
    walls = layout.walls - {chaser.cell, player.cell}
    own = reach(game_map, edges, walls, [chaser.cell])
    theirs = reach(game_map, edges, walls, [player.cell])
    if (own & theirs).any():
        return None

    # Best is an event or a boat with the player's side open beyond it; next a single closed edge between the two
    # sides; and failing those, whatever is in the way where the chaser can get nearest.
    beyond = reach(game_map, join_exits(geometry, edges & all_sides(~own)), (), [player.cell])
    for far_side, open_edge in ((beyond, True), (theirs, False)):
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
