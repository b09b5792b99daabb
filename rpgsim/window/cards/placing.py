"""Finding a place for a stack of cards where it hides neither an exit, the player nor a chaser."""

from collections.abc import Iterator

import numpy as np
from pygame import Rect

from rpgsim.draw.overlays.placing import find_spots
from rpgsim.window.workspace import WindowWorkspace

_MOST_LIFT, _LIFT_STEP = 120, 40
_EXIT, _PLAYER, _CHASER = 4, 6, 1
"""The cost of hiding each."""

Sight = tuple[Rect, int]
"""Something on the map, in points of the window, and the cost of hiding it."""


def sights(work: WindowWorkspace, map_corner: tuple[int, int]) -> list[Sight]:
    game, scale = work.game, work.ui.scale
    view = work.viewport.view(game)
    chasers = [event.position for event in game.map.events.values() if event.chases]
    side = int(view.cell / scale)
    # With room for a sprite's head, and for the door that an exit event stands before.
    head = (side + 1) // 2
    found: list[Sight] = []
    for cells, cost in ((work.landmarks.exits(game), _EXIT), ([game.player.position], _PLAYER), (chasers, _CHASER)):
        spots = find_spots(view, game.map.data, [x for x, _ in cells], [y for _, y in cells])
        pixels = np.column_stack([spots.xs, spots.ys]) - view.cell // 2
        in_sight = ((pixels > -view.cell) & (pixels < view.size)).all(axis=1)
        corners = (pixels[in_sight] / scale).astype(int) + map_corner
        found += [(Rect(left, top - head, side, side + head), cost) for left, top in corners.tolist()]
    return found


def best_place(
    size: tuple[int, int], area: Rect, seen: list[Sight], last: int, *, at_top: bool, taken: Rect | None = None
) -> tuple[int, Rect]:
    """The place that hides least, and its number. The place numbered `last` wins a tie, so that cards keep still."""
    boxes = [box for box, _ in seen]

    def badness(numbered: tuple[int, Rect]) -> tuple[bool, int, bool]:
        number, rect = numbered
        hidden = sum(seen[index][1] for index in rect.collidelistall(boxes))
        return bool(taken and rect.colliderect(taken)), hidden, number != last

    return min(enumerate(_places(size, area, at_top)), key=badness)


def _places(size: tuple[int, int], area: Rect, at_top: bool) -> Iterator[Rect]:
    """From the most usual to the least: along its own edge, along the other, then further in."""
    for lift in range(0, _MOST_LIFT + 1, _LIFT_STEP):
        for is_top in (at_top, not at_top):
            top = area.top + lift if is_top else area.bottom - lift - size[1]
            for left in (area.centerx - size[0] // 2, area.left, area.right - size[0]):
                yield Rect((left, top), size).clamp(area)
