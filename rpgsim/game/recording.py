"""Feeding a game its scenario's input, and keeping what it was really given."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat

from rpgsim.errors import DataError, RpgsimError
from rpgsim.scenario.edits import Edit
from rpgsim.scenario.keys import NO_KEYS, Keys, format_input, parse_input
from rpgsim.scenario.scenario import Scenario


class Playback:
    def __init__(self, scenario: Scenario) -> None:
        try:
            runs = parse_input(scenario.input)
        except DataError as error:
            raise RpgsimError(f"In the input, {error}.") from error
        self.last_frame = sum(frames for _, frames in runs)
        self.keys: Iterator[Keys] = chain(chain.from_iterable(repeat(*run) for run in runs), repeat(NO_KEYS))
        self.choices = deque(scenario.choices or ())
        self.edits = deque(sorted(scenario.edits, key=lambda timed: timed[0]))


class Recording:
    def __init__(self, scenario: Scenario) -> None:
        self._start = scenario
        self._keys: list[Keys] = []
        self._lengths: list[int] = []
        self.choices: list[int] = []
        self.edits: list[tuple[int, Edit]] = []

    def add_frame(self, keys: Keys) -> None:
        if self._keys and (self._keys[-1] is keys or self._keys[-1] == keys):
            self._lengths[-1] += 1
        else:
            self._keys.append(keys)
            self._lengths.append(1)

    def scenario(self) -> Scenario:
        """A scenario that replays the game so far."""
        return replace(
            self._start,
            frames=sum(self._lengths),
            input=format_input(zip(self._keys, self._lengths, strict=True)),
            choices=None if self._start.choices is None else tuple(self.choices),
            edits=tuple(self.edits),
        )
