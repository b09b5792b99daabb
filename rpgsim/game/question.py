"""A Show Choices that waits for the user."""

from dataclasses import dataclass


@dataclass(slots=True)
class Question:
    source: str
    options: dict[int, str]
    """The text of each answer, by its number."""
    answer: int = 0
