"""What a game reports of each frame."""

from dataclasses import dataclass
from enum import StrEnum

from rpgsim.game.source import Source


@dataclass(frozen=True, slots=True)
class EventStarted:
    """An event was triggered. Its commands run when the main interpreter is free."""

    event_id: int


@dataclass(frozen=True, slots=True)
class SwitchChanged:
    """A switch took the other value."""

    switch_id: int
    on: bool


@dataclass(frozen=True, slots=True)
class Transferred:
    """The player arrived by a Transfer Player."""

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
    """Text that the game showed, without its control codes."""

    source: Source
    text: str


class Guess(StrEnum):
    """What rpgsim takes for granted where only a played game could tell."""

    FIRST_CHOICE = "first_choice"
    NUMBER_SKIPPED = "number_skipped"
    KEY_ITEM_SKIPPED = "key_item_skipped"
    BATTLE_WON = "battle_won"
    CONDITION_FALSE = "condition_false"
    GAME_DATA_ZERO = "game_data_zero"


@dataclass(frozen=True, slots=True)
class Assumption:
    """A guess, and the event that needed it."""

    source: Source
    guess: Guess


class EndKind(StrEnum):
    """The ways in which a run can end early."""

    GAME_OVER = "game_over"
    TITLE = "title"
    HANG = "hang"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Ending:
    """Why the game stopped."""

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
