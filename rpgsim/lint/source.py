"""Where a command is kept, which is where its findings are reported."""

from dataclasses import dataclass, field

from rpgsim.data.records import CommonEvent, MapInfo, Troop
from rpgsim.geometry import Cell
from rpgsim.lint.finding import Fault, Finding, Severity
from rpgsim.lint.pages import PossiblePage


@dataclass(frozen=True, slots=True)
class Source:
    key: str
    """Tells it from the others of its map, by number only."""
    label: str = field(compare=False)
    """As the subject of a sentence."""
    map_id: int | None = None
    event_id: int | None = None
    cell: Cell | None = None

    def finding(
        self,
        rule: str,
        severity: Severity,
        *,
        what: str,
        problem: str,
        fix: str,
        landing: tuple[int, Cell] | None = None,
    ) -> Finding:
        """`problem` follows the label in the message, and `what` follows the key in a baseline."""
        message = f"{self.label} {problem}"
        faults = (Fault(self.map_id, f"{self.key} {what}"),)
        return Finding(
            rule, severity, self.map_id, self.cell, self.event_id, message, fix, landing=landing, faults=faults
        )


def page_source(info: MapInfo, possible: PossiblePage) -> Source:
    event = possible.event
    page = f" (page {possible.number})" if len(event.pages) > 1 else ""
    label = f"{event.label}{page} at {event.x},{event.y} on {info.label}"
    return Source(f"event {event.id}", label, info.id, event.id, possible.cell)


def common_source(common: CommonEvent) -> Source:
    return Source(f"common event {common.id}", common.label[0].upper() + common.label[1:])


def troop_source(troop: Troop, page_number: int) -> Source:
    page = f" (page {page_number})" if len(troop.pages) > 1 else ""
    return Source(f"troop {troop.id}", f"The battle event of {troop.label}{page}")
