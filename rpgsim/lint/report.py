"""What a check found, and how much of the game it covered."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rpgsim.data.project import Project
from rpgsim.lint.finding import Finding, Severity
from rpgsim.scripts.watched import Subject
from rpgsim.text import count

SCRIPT_SUBJECTS = (Subject.PASSAGE, Subject.STEPS, Subject.CHASING)
"""What a script that is not simulated must change, for a report to warn of it."""


@dataclass(frozen=True, slots=True)
class Coverage:
    """How much was looked at, so that "nothing found" can be weighed."""

    maps: int
    """Those that were asked about."""
    maps_checked: int
    events: int
    cutscenes: int
    """The event pages that wait for a route which could be blocked, or that make the player jump."""
    cutscenes_played: int
    """Those of them that were played to their end, or to a fault, with no guess on the way."""
    graphics: bool
    """Whether missing graphics were looked for, which needs the RTP."""


@dataclass(frozen=True, slots=True)
class Report:
    """The outcome of one check."""

    findings: list[Finding]
    """Worst first."""
    unlinked: list[int]
    """Of the maps asked about, those that nothing can lead to. Their findings are notes."""
    coverage: Coverage
    map_id: int | None = None
    """The one map that was asked about, if any."""

    def headline(self, project: Project, shown: Iterable[Finding] | None = None, *, has_hidden: bool = False) -> str:
        """What was found and in how much. `shown` are the findings that a baseline has left."""
        totals = Counter(finding.severity for finding in (self.findings if shown is None else shown))
        found = ", ".join(count(totals[each], each.value) for each in Severity if totals[each])
        result = found or ("Nothing new" if has_hidden else "Nothing found")
        coverage, events = self.coverage, count(self.coverage.events, "event")
        if self.map_id is not None:
            return f"{result} in {project.map_infos[self.map_id].label}, with {events}."
        if coverage.maps_checked < coverage.maps:
            return f"{result} in {coverage.maps_checked:,} of {count(coverage.maps, 'map')}, with {events}."
        if coverage.maps == 1:
            return f"{result} in 1 map, with {events}."
        return f"{result} in all {count(coverage.maps, 'map')}, with {events}."

    def limits(self, project: Project) -> list[str]:
        """A sentence on each part of the game that was covered less than fully."""
        coverage, lines = self.coverage, []
        if coverage.cutscenes_played < coverage.cutscenes:
            lines.append(
                f"Played {coverage.cutscenes_played:,} of {count(coverage.cutscenes, 'cutscene')} with routes. The "
                "rest depend on the story so far, on chance or on scripts, or are among too many copies on one map."
            )
        elif coverage.cutscenes:
            lines.append(f"Played {count(coverage.cutscenes, 'cutscene')} with routes.")
        if len(self.unlinked) == 1:
            lines.append(f"Nothing leads to {project.map_infos[self.unlinked[0]].label}, so its findings are notes.")
        elif self.unlinked:
            first, others = project.map_infos[self.unlinked[0]].label, count(len(self.unlinked) - 1, "other")
            lines.append(f"Nothing leads to {first} or to {others}, so their findings are notes.")
        if not coverage.graphics:
            lines.append("Missing graphics were not looked for: the RTP was not found.")
        return lines
