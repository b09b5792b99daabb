"""Where a command is kept, which is where its findings are reported."""

from dataclasses import dataclass, field
from typing import Any

from rpgsim.data.records import CommonEvent, Event, MapInfo, Troop
from rpgsim.geometry import Cell
from rpgsim.lint.finding import Fault, Finding, Severity
from rpgsim.lint.pages import PossiblePage
from rpgsim.text import sentence


@dataclass(frozen=True, slots=True)
class Source:
    """An event, a common event or a troop, as the holder of a command."""

    key: str
    """Tells it from the others of its map, by number only."""
    label: str = field(compare=False)
    """As the subject of a sentence."""
    map_id: int | None = None
    event_id: int | None = None
    cell: Cell | None = None

    def finding(self, rule: str, severity: Severity, *, what: str, message: str, fix: str, **details: Any) -> Finding:
        """`what` follows the key in a baseline. `details` are the optional fields of a `Finding`."""
        faults = (Fault(self.map_id, f"{self.key} {what}"),)
        return Finding(rule, severity, self.map_id, self.cell, self.event_id, message, fix, faults=faults, **details)


def event_source(info: MapInfo, event: Event, page_number: int | None = None) -> Source:
    page = f" (page {page_number})" if page_number and len(event.pages) > 1 else ""
    label = f"{event.label}{page} at {event.x},{event.y} on {info.label}"
    return Source(f"event {event.id}", label, info.id, event.id, (event.x, event.y))


def page_source(info: MapInfo, possible: PossiblePage) -> Source:
    return event_source(info, possible.event, possible.number)


def common_source(common: CommonEvent) -> Source:
    return Source(f"common event {common.id}", sentence(common.label))


def troop_source(troop: Troop, page_number: int) -> Source:
    page = f" (page {page_number})" if len(troop.pages) > 1 else ""
    return Source(f"troop {troop.id}", f"The battle event of {troop.label}{page}")
