"""A transfer that has been asked for and not yet carried out."""

from dataclasses import dataclass

NO_FADE = 2
FADE_FRAMES = 30
DARK_FRAMES = 15
TRANSFER_FRAMES = FADE_FRAMES + DARK_FRAMES + FADE_FRAMES


@dataclass(frozen=True, slots=True)
class Transfer:
    """Where a Transfer Player sends the player, and how the screen fades."""

    map_id: int
    x: int
    y: int
    direction: int
    fade: int
    """0 to black, 1 to white, 2 none."""
    where: str
    """The command that asked for it, for messages."""
    map_variable: int | None = None
    """The variable that gave `map_id`, if one did."""

    @property
    def fades(self) -> bool:
        return self.fade in (0, 1)
