"""Finding a place for a stack of cards where it hides neither an exit, the player nor a chaser."""

from collections.abc import Iterator

from pygame import Rect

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
    found = []
    for cells, cost in ((work.landmarks.exits(game), _EXIT), ([game.player.position], _PLAYER), (chasers, _CHASER)):
        for cell in cells:
            for point in view.repeats(game.map.data, *cell):
                left, top = view.to_px(*point)
                if -view.cell < left < view.size[0] and -view.cell < top < view.size[1]:
                    box = Rect(left / scale, top / scale, view.cell / scale, view.cell / scale)
                    # With room for a sprite's head, and for the door that an exit event stands before.
                    found.append((box.union(box.move(0, -box.height // 2)).move(map_corner), cost))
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
