"""What a user can do to a running game besides pressing keys. Edits are data, so a recording can hold them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SetSwitch:
    id: int
    on: bool


@dataclass(frozen=True, slots=True)
class SetVariable:
    id: int
    value: int


@dataclass(frozen=True, slots=True)
class SetSelfSwitch:
    """For an event of the current map."""

    event: int
    letter: str
    on: bool


@dataclass(frozen=True, slots=True)
class SetItem:
    id: int
    held: bool


@dataclass(frozen=True, slots=True)
class SetActor:
    id: int
    in_party: bool


@dataclass(frozen=True, slots=True)
class PlacePlayer:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class AddChaser:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class SetChase:
    astar: bool


@dataclass(frozen=True, slots=True)
class StopCommands:
    """Drop every running list and go on with event commands off."""


Edit = SetSwitch | SetVariable | SetSelfSwitch | SetItem | SetActor | PlacePlayer | AddChaser | SetChase | StopCommands
