"""What a game reports of each frame."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class EventStarted:
    event_id: int


@dataclass(frozen=True, slots=True)
class SwitchChanged:
    switch_id: int
    on: bool


@dataclass(frozen=True, slots=True)
class Transferred:
    map_id: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Touch:
    """A chaser stepped into or bumped the player's cell. It is reported once until they part."""

    frame: int
    map_id: int
    event_id: int
    label: str
    dud: str | None
    """Why the touch starts no event, or `None` if it starts one."""


@dataclass(frozen=True, slots=True)
class Message:
    source: str
    text: str


@dataclass(frozen=True, slots=True)
class Assumption:
    """Something that a played game decides and rpgsim cannot, such as a battle."""

    source: str
    text: str


class EndKind(StrEnum):
    GAME_OVER = "game_over"
    TITLE = "title"
    HANG = "hang"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Ending:
    kind: EndKind
    message: str

    @property
    def is_fault(self) -> bool:
        """Whether the real game would have frozen or crashed here."""
        return self.kind in (EndKind.HANG, EndKind.ERROR)


Happening = EventStarted | SwitchChanged | Transferred | Touch | Message | Assumption | Ending


class GameFaultError(Exception):
    """Stops the frame at once, where the engine would hang or crash."""

    def __init__(self, kind: EndKind, message: str) -> None:
        super().__init__(message)
        self.ending = Ending(kind, message)
