"""A list that only grows, for what a recording keeps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Log(Generic[T]):
    """The newest entry and a link to the rest, so that clones share their past. An empty log is `None`."""

    last: T
    earlier: Log[T] | None


def entries(log: Log[T] | None) -> tuple[T, ...]:
    """Oldest first."""
    found = []
    while log is not None:
        found.append(log.last)
        log = log.earlier
    return tuple(reversed(found))
