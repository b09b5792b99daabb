"""Feeding a world its scenario's input, and keeping what it was really given."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Generic, TypeVar

from rpgsim.errors import DataError, RpgsimError
from rpgsim.game.copying import shallow_copy
from rpgsim.game.editing import apply_edit
from rpgsim.game.world import World
from rpgsim.scenario.edits import Edit
from rpgsim.scenario.keys import NO_KEYS, Keys, format_input, parse_input
from rpgsim.scenario.scenario import Scenario

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Log(Generic[T]):
    """A list that grows by a new link at its end, so that a copy shares the past and costs nothing."""

    last: T
    earlier: Log[T] | None


def _entries(log: Log[T] | None) -> tuple[T, ...]:
    entries = []
    while log is not None:
        entries.append(log.last)
        log = log.earlier
    return tuple(reversed(entries))


class Recording:
    """All that a game has been given since its start."""

    __slots__ = ("_choices", "_edits", "_held", "_held_for", "_released", "_start")

    def __init__(self, scenario: Scenario) -> None:
        self._start = scenario
        self._held, self._held_for = NO_KEYS, 0
        self._released: Log[tuple[Keys, int]] | None = None
        self._choices: Log[int] | None = None
        self._edits: Log[tuple[int, Edit]] | None = None

    def add_frame(self, keys: Keys) -> None:
        if keys is not self._held and keys != self._held:
            self._released = Log((self._held, self._held_for), self._released)
            self._held, self._held_for = keys, 0
        self._held_for += 1

    def add_choice(self, option: int) -> None:
        self._choices = Log(option, self._choices)

    def add_edit(self, frame: int, edit: Edit) -> None:
        self._edits = Log((frame, edit), self._edits)

    def scenario(self) -> Scenario:
        """A scenario that replays the game so far."""
        held = [(keys, frames) for keys, frames in (*_entries(self._released), (self._held, self._held_for)) if frames]
        return replace(
            self._start,
            frames=sum(frames for _, frames in held),
            input=format_input(held),
            choices=None if self._start.choices is None else _entries(self._choices),
            edits=_entries(self._edits),
        )


class Run:
    """One playing of a world: how far the scenario's input has got, and the recording.

    It holds only numbers and frozen values, so a copy costs the same however long the run has been.
    """

    __slots__ = ("_choices", "_edits", "_edits_made", "_keys", "_keys_end", "recording", "world")

    def __init__(self, world: World) -> None:
        scenario = world.scenario
        try:
            held = parse_input(scenario.input)
        except DataError as error:
            raise RpgsimError(f"In the input, {error}.") from error
        self.world = world
        self.recording: Recording | None = Recording(scenario)
        """`None` once the project has changed under the game, since no scenario could replay that."""
        self._keys = (*(keys for keys, _ in held), NO_KEYS)
        self._keys_end = tuple(accumulate(frames for _, frames in held))
        self._choices = scenario.choices or ()
        self._edits = tuple(sorted(scenario.edits, key=lambda timed: timed[0]))
        self._edits_made = 0

    def clone(self, world: World) -> Run:
        """The same point of the same run, in a clone of its world."""
        twin = shallow_copy(self)
        twin.world, twin.recording = world, self.recording and shallow_copy(self.recording)
        return twin

    @property
    def has_more(self) -> bool:
        """Whether the scenario has keys, answers or edits still to give."""
        has_keys = bool(self._keys_end) and self.world.frame < self._keys_end[-1]
        return has_keys or bool(self._choices) or self._edits_made < len(self._edits)

    @property
    def edit_is_due(self) -> bool:
        return self._edits_made < len(self._edits) and self._edits[self._edits_made][0] <= self.world.frame

    def drop_the_rest(self) -> None:
        """Forget the scenario's remaining answers and edits, as when a person takes over."""
        self._choices, self._edits_made = (), len(self._edits)

    def update(self, keys: Keys | None = None) -> None:
        """Advance one frame, with these keys or else the scenario's."""
        world = self.world
        if self._edits:
            self._make_due_edits()
        while world.questions:
            option, self._choices = self._choices[0] if self._choices else 0, self._choices[1:]
            self.answer(option)
        keys = keys or self._keys[bisect_right(self._keys_end, world.frame)]
        if self.recording and not world.ending:
            self.recording.add_frame(keys)
        world.step(keys)

    def play(self, frames: int) -> Iterator[int]:
        """Advance by the scenario's input, yielding each frame's number. It stops early if the game ends."""
        world = self.world
        for _ in range(frames):
            before = world.frame
            self.update()
            if world.frame == before:
                return
            yield world.frame
        self._make_due_edits()

    def edit(self, edit: Edit) -> None:
        apply_edit(self.world, edit)
        if self.recording:
            self.recording.add_edit(self.world.frame, edit)

    def answer(self, option: int) -> None:
        self.world.take_answer(option)
        if self.recording:
            self.recording.add_choice(option)

    def _make_due_edits(self) -> None:
        while self.edit_is_due:
            frame, edit = self._edits[self._edits_made]
            self._edits_made += 1
            try:
                self.edit(edit)
            except RpgsimError as error:
                raise RpgsimError(f"The scenario's edit after frame {frame} can't be made. {error}") from error
