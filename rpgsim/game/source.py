"""Whose doing something was."""

from typing import NamedTuple

from rpgsim.data.records import CommonEvent


class Source(NamedTuple):
    """An event, a common event or another character, as a value that outlasts the visit to a map."""

    label: str
    map_id: int | None = None
    """`None` for a common event."""
    id: int = 0
    """The event's or common event's id, or 0 for any other character."""

    @classmethod
    def of_common_event(cls, common: CommonEvent) -> "Source":
        return cls(common.label, None, common.id)

    def __str__(self) -> str:
        return self.label if self.map_id is None else f"{self.label} on map {self.map_id}"
