"""The keys held in a frame, and their text form: ".25 L80 u48 A1"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rpgsim.errors import DataError
from rpgsim.geometry import DOWN, LEFT, RIGHT, UP

_ARROWS = {"D": DOWN, "L": LEFT, "R": RIGHT, "U": UP}
_LETTERS = {direction: letter for letter, direction in _ARROWS.items()}
_TOKEN = re.compile(r"(?=\D)(?:\.|([UDLRudlr]?)(S?)(A?)(T?))([0-9]{1,9})")


@dataclass(frozen=True, slots=True)
class Keys:
    direction: int = 0
    dash: bool = False
    action: bool = False
    through: bool = False
    """Ctrl in a playtest, which walks through walls."""


NO_KEYS = Keys()
KeyRuns = tuple[tuple[Keys, int], ...]
"""Keys, each with the number of frames for which they are held."""


def parse_input(text: str) -> KeyRuns:
    runs = []
    for token in text.split():
        match = _TOKEN.fullmatch(token)
        if match is None:
            raise DataError(
                f"'{token}' is not a key and a number of frames, such as R16 (right), r16 (right, dashing), "
                "A1 (the action key) or .30 (no key)"
            )
        arrow, dash, action, through, frames = match.groups("")
        keys = Keys(_ARROWS.get(arrow.upper(), 0), bool(dash) or arrow.islower(), bool(action), bool(through))
        runs.append((keys, int(frames)))
    return tuple(runs)


def format_input(runs: Iterable[tuple[Keys, int]]) -> str:
    return " ".join(f"{_letters(keys)}{frames}" for keys, frames in runs)


def _letters(keys: Keys) -> str:
    arrow = _LETTERS.get(keys.direction, "")
    if keys.dash:
        arrow = arrow.lower() or "S"
    return arrow + "A" * keys.action + "T" * keys.through or "."
