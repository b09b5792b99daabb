"""Letting the player and cutscenes past a chaser.

A* brings a chaser to the player and keeps it there, where it could shut a dead end or block a cutscene for ever. So
one that is still there after being pushed for a while, whose touch has evidently ended nothing, steps aside. If there
is no room, the two swap places. It moves just before the pusher's step, so nobody else can take the cell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rpgsim.geometry import STRAIGHT, Cell

if TYPE_CHECKING:
    from rpgsim.game.characters.character import GameCharacter
    from rpgsim.game.characters.event import GameEvent

PUSH_FRAMES = 30
"""From the first push until the chaser gives way."""
REST_FRAMES = 90
"""How long it then stands, and gives way at once."""


def push_straight(pusher: GameCharacter, direction: int) -> None:
    """Call this before a step that the pusher will try until it succeeds."""
    neighbour = pusher.map.geometry.neighbour
    there = neighbour(pusher.x, pusher.y, direction)
    if chasers := _chasers_on([there], pusher):
        wanted = [there, neighbour(*there, direction)]
        _push(chasers, pusher, wanted, lambda: pusher.passable(pusher.x, pusher.y, direction))


def push_diagonal(pusher: GameCharacter, sideways: int, vertical: int) -> None:
    neighbour = pusher.map.geometry.neighbour
    beside = neighbour(pusher.x, pusher.y, sideways)
    path = [beside, neighbour(pusher.x, pusher.y, vertical), neighbour(*beside, vertical)]
    if chasers := _chasers_on(path, pusher):
        _push(chasers, pusher, path, lambda: pusher.diagonal_passable(pusher.x, pusher.y, sideways, vertical))


def gives_way(event: GameEvent) -> bool:
    """Whether it is an A* chaser. A script call may have made it one, but not once a cutscene has left it standing."""
    if event.guard is not None:
        return event.guard.is_away and event.pursuit.applies
    was_steered = event.pursuit.has_begun and bool(event.move_type or event.move_route_forcing)
    return (event.chases or was_steered) and event.pursuit.applies


def _chasers_on(cells: Sequence[Cell], pusher: GameCharacter) -> list[GameEvent]:
    solid, index = pusher.map.occupancy.solid, pusher.map.geometry.index
    found = {event.id: event for cell in cells for event in solid.get(index(*cell), ()) if event is not pusher}
    return [found[number] for number in sorted(found) if gives_way(found[number])]


def _push(chasers: list[GameEvent], pusher: GameCharacter, wanted: list[Cell], can_step: Callable[[], bool]) -> None:
    if can_step():
        return
    for chaser in chasers:
        chaser.set_through(True)
    is_their_fault = can_step()
    for chaser in chasers:
        chaser.set_through(False)
    if not is_their_fault:
        return
    will_give_way = [_note_push(chaser) for chaser in chasers]
    if all(will_give_way):
        for chaser in chasers:
            _step_aside(chaser, pusher, wanted)


def _note_push(chaser: GameEvent) -> bool:
    """Returns whether it will give way now."""
    pursuit, now = chaser.pursuit, chaser.game.frame
    pursuit.has_begun = True
    if pursuit.pushed_at != chaser.index:
        pursuit.pushed_at, pursuit.pushed_since = chaser.index, now
    if chaser.moving or chaser.jump_count:
        return False
    return pursuit.rest_frames > 0 or now - pursuit.pushed_since >= PUSH_FRAMES


def _step_aside(chaser: GameEvent, pusher: GameCharacter, wanted: list[Cell]) -> None:
    chaser.pursuit.rest_frames = REST_FRAMES
    beside = {direction: chaser.map.geometry.neighbour(chaser.x, chaser.y, direction) for direction in STRAIGHT}
    free = chaser.free_directions()
    if aside := [direction for direction in free if beside[direction] not in wanted]:
        chaser.move_straight(aside[0])
    elif swap := [each for each in STRAIGHT if beside[each] == pusher.position and chaser.map_allows(each)]:
        chaser.squeeze_past(swap[0])
    elif free:
        chaser.move_straight(free[0])
