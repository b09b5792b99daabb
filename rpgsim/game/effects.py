"""Balloons and animations. Lists wait for them, so their clocks are part of the game."""

from collections.abc import Callable, Container, Iterator
from enum import Enum
from typing import NamedTuple, Self

from rpgsim.game.copying import shallow_copy

BALLOON_FRAMES = 75
_BALLOON_PICTURES, _FRAMES_PER_PICTURE, _LAST_PICTURE_STAYS = 8, 8, 12


class EffectKind(Enum):
    """A character can have one of each at once."""

    BALLOON = "balloon"
    ANIMATION = "animation"


class Balloon(NamedTuple):
    """A balloon as it is drawn in this frame."""

    who: int
    """An event's id, or -1 for the player."""
    id: int
    """The row of Graphics/System/Balloon, counted from 1."""
    picture: int
    """The column, counted from 0."""


Slot = tuple[EffectKind, int]
"""A kind of effect, and whose it is: an event's id, or a negative number for the party."""


class Effects:
    """A command sets a *mark* on a character. Its sprite then runs that effect, and clears the mark at the end."""

    __slots__ = ("drawn_for", "marks", "running")

    def __init__(self, map_id: int, tileset_id: int) -> None:
        self.marks: dict[Slot, int] = {}
        self.running: dict[Slot, tuple[int, int]] = {}
        """Each effect's id and its frames left."""
        self.drawn_for = map_id, tileset_id
        """The map and the tileset for which the engine last made its sprites."""

    def clone(self) -> Self:
        twin = shallow_copy(self)
        twin.marks, twin.running = self.marks.copy(), self.running.copy()
        return twin

    def mark(self, kind: EffectKind, who: int, effect_id: int) -> None:
        """An effect that is running is not restarted, and takes the new mark with it when it ends."""
        if effect_id > 0:
            self.marks[kind, who] = effect_id
        else:
            self.marks.pop((kind, who), None)

    def balloons(self) -> Iterator[Balloon]:
        for (kind, who), (balloon_id, left) in self.running.items():
            if kind is EffectKind.BALLOON:
                to_come = max((left - _LAST_PICTURE_STAYS) // _FRAMES_PER_PICTURE, 0)
                yield Balloon(who, balloon_id, _BALLOON_PICTURES - 1 - to_come)

    def clear(self) -> None:
        self.marks, self.running = {}, {}

    def leave_map(self) -> None:
        """Forget the events' effects, whose ids are about to mean other events."""
        self.marks = {slot: mark for slot, mark in self.marks.items() if slot[1] < 0}
        self.running = {slot: effect for slot, effect in self.running.items() if slot[1] < 0}

    def update(
        self, map_id: int, tileset_id: int, animation_frames: Callable[[int], int | None], frozen: Container[int] = ()
    ) -> None:
        """The sprites' turn in a frame. A `frozen` event's effects stop, and start anew from their marks later."""
        if self.drawn_for != (map_id, tileset_id):
            # The engine makes new sprites. Each old one takes its character's marks along; a new map's events had none.
            is_new_map = map_id != self.drawn_for[0]
            self.marks = {slot: mark for slot, mark in self.marks.items() if is_new_map and slot[1] > 0}
            self.running, self.drawn_for = {}, (map_id, tileset_id)
            self._tick(animation_frames, frozen)  # A new sprite also has a turn as it is made.
        if self.marks or self.running:
            self._tick(animation_frames, frozen)

    def _tick(self, animation_frames: Callable[[int], int | None], frozen: Container[int]) -> None:
        for slot, (effect_id, left) in list(self.running.items()):
            if slot[1] in frozen:
                del self.running[slot]
            elif left > 1:
                self.running[slot] = effect_id, left - 1
            else:
                del self.running[slot]
                self.marks.pop(slot, None)
        for slot, effect_id in self.marks.items():
            if slot not in self.running and slot[1] not in frozen:
                frames = BALLOON_FRAMES if slot[0] is EffectKind.BALLOON else animation_frames(effect_id)
                # An animation that does not exist never starts, so its mark stays and a wait for it never ends.
                if frames is not None:
                    self.running[slot] = effect_id, frames
