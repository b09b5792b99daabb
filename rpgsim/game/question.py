"""A Show Choices that waits for the user."""

from collections.abc import Mapping
from dataclasses import dataclass

from rpgsim.game.source import Source


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """The choices that one command offers."""

    source: Source
    options: Mapping[int, str]
    """The text of each answer, by its number."""
