"""Reading scenarios of version 1, which knew only the instant pace."""

from collections.abc import Mapping
from typing import Any

from rpgsim.errors import DataError

_NEW_IN_VERSION_2 = (
    "pace", "script_calls", "game_data", "text_frames", "texts", "numbers", "key_items", "battles", "player_speed",
    "save",
)  # fmt: skip


def from_version_1(content: Mapping[str, Any]) -> dict[str, Any]:
    """The version 2 content that plays the same frames."""
    for key in _NEW_IN_VERSION_2:
        if content.get(key) is not None:
            raise DataError(f'"{key}" needs "version": 2, and without that line a scenario has version 1')
    # In version 1 a list of choices, even an empty one, made each message and choice take a frame.
    pace = "instant" if content.get("choices") is None else "one-frame"
    return {**content, "version": 2, "pace": pace, "script_calls": False, "game_data": False}
