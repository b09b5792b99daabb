"""A stall as it is reported, with what it rests on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from rpgsim.scenario.keys import format_input, parse_input
from rpgsim.scenario.scenario import Scenario


class Ground(StrEnum):
    """What a stall may owe to rpgsim and not to the game. Programs read these values in JSON."""

    GUESS = auto()
    SKIPPED_CALL = auto()
    SCRIPT = auto()
    """One that is not simulated."""
    ENTRANCE = auto()
    BLANK_STATE = auto()
    """The run began on a later map, without what the game would have set by then."""
    PACE = auto()
    CHASE = auto()
    UNDECIDED = auto()
    """Playing on did not settle it."""


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason why a playtest may not get stuck there."""

    ground: Ground
    message: str


@dataclass(frozen=True, slots=True)
class Alternative:
    """The same run with one thing changed."""

    label: str
    """The change, as an order that fits on a button."""
    options: str
    """What to add to the command line. They replace those of the same name, but for --switch and --variable."""
    changes: Mapping[str, Any] = field(hash=False)
    """The scenario's keys that differ."""
    frame: int = 0
    """The frame in which the other answer is given, or 0 if the run differs from its start."""

    def up_to_the_change(self, run: Scenario) -> Scenario:
        """A recorded run with the change made, and nothing that was given after it."""
        keys, left = [], self.frame
        for held, frames in parse_input(run.input):
            if left > 0:
                keys.append((held, min(frames, left)))
            left -= frames
        edits = tuple(timed for timed in run.edits if timed[0] < self.frame)
        return replace(run, frames=self.frame, input=format_input(keys), edits=edits, **self.changes)


@dataclass(frozen=True, slots=True)
class Stall:
    """Something that waits for what will not come."""

    what: str
    """What waits, and for what."""
    fix: str
    holds_player: bool
    doubts: tuple[Doubt, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    """Each has been played, and gets past the stall."""

    @property
    def is_certain(self) -> bool:
        """Whether rpgsim knows of no reason why a playtest would differ."""
        return not self.doubts

    @property
    def message(self) -> str:
        """`what` with its doubts, so that it can stand alone."""
        return " ".join([self.what, *(doubt.message for doubt in self.doubts)])

    @property
    def note(self) -> str:
        """All of it, for the command line."""
        tries = [f"{each.label} with {each.options}, and the game goes on." for each in self.alternatives]
        return " ".join([self.message, *tries, self.advice])

    @property
    def advice(self) -> str:
        return self.fix if self.is_certain else f"If a playtest is stuck too: {self.fix}"

    def as_json(self) -> dict[str, Any]:
        return {
            "what": self.what,
            "fix": self.fix,
            "holds_player": self.holds_player,
            "certain": self.is_certain,
            "doubts": [{"ground": each.ground.value, "message": each.message} for each in self.doubts],
            "alternatives": [{"label": each.label, "options": each.options} for each in self.alternatives],
        }
