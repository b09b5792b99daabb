"""Everything that decides a run. The same project and scenario always give the same frames."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rpgsim.geometry import Cell
from rpgsim.scenario.edits import Edit

DEFAULT_FRAMES = 600
MAX_SEED = 2**32 - 1
SelfSwitch = tuple[int, int, str]
"""A map id, an event id and a letter."""


@dataclass(frozen=True, kw_only=True)
class Scenario:
    map: int | None = None
    """`None` is the project's start map."""
    player: Cell | None = None
    """`None` is the start position or, on another map, its entrance."""
    switches: tuple[int, ...] = ()
    variables: Mapping[int, int] = field(default_factory=dict)
    self_switches: tuple[SelfSwitch, ...] = ()
    chasers: tuple[Cell, ...] = ()
    seed: int = 0
    frames: int = DEFAULT_FRAMES
    input: str = ""
    commands: bool = True
    fades: bool = False
    """Whether a transfer's fade takes its 75 frames."""
    chase: Literal["astar", "stock"] = "astar"
    wake: Literal["near", "always"] | None = None
    """`None` is "near", unless the project has rpgsim's script with another setting. Likewise `give_up`."""
    give_up: int | None = None
    stock_rules: bool = False
    """Whether to ignore the scripts that rpgsim recognises."""
    choices: tuple[int, ...] | None = None
    """The answers to Show Choices, in turn. When given, even empty, each message and choice takes one frame."""
    edits: tuple[tuple[int, Edit], ...] = ()
    """Each edit, with the frame after which it is made."""
