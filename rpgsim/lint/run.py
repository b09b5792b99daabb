"""Running every rule over a project."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from rpgsim.data.project import Project
from rpgsim.data.records import MapInfo
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.game_index import GameIndex
from rpgsim.lint.map_facts import MapFacts
from rpgsim.lint.rules.chasers import harmless_chasers
from rpgsim.lint.rules.destinations import landings_off_the_map, missing_maps
from rpgsim.lint.rules.invisible import invisible_passages
from rpgsim.lint.rules.stuck import stuck_landings
from rpgsim.lint.rules.tile_zero import tile_zero_not_star
from rpgsim.lint.rules.unreadable import missing_tilesets, unreadable_files
from rpgsim.lint.rules.wall_tops import wall_top_leaks
from rpgsim.text import count

GAME_RULES = (unreadable_files, missing_tilesets, missing_maps, landings_off_the_map)
"""Each is given the survey, once."""
MAP_RULES = (stuck_landings, wall_top_leaks, harmless_chasers, invisible_passages, tile_zero_not_star)
"""Each is given the facts of every linked map. They all take movement to go from cell to cell."""

_PIXEL_MOVEMENT = " This game has a pixel movement script, so it may play differently."


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding]
    """Worst first."""
    unlinked: list[int]
    """Of the maps asked about, those that no transfer leads to. Only their destinations were checked."""

    def describe_unlinked(self, project: Project) -> str | None:
        if not self.unlinked:
            return None
        first, *others = self.unlinked
        which = project.map_infos.get(first, MapInfo(first)).label
        which += f" or to {count(len(others), 'other')}" if others else ""
        return f"The start does not lead to {which}, so only transfer destinations were checked there."


def check_project(
    project: Project,
    *,
    map_id: int | None = None,
    stock_rules: bool = False,
    rules: Iterable[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """The findings, worst first. With `map_id`, only those that are reported on that map.

    `progress(done, total)` counts up through the project's maps, once each.
    """
    return report_on(project, map_id=map_id, stock_rules=stock_rules, rules=rules, progress=progress).findings


def report_on(
    project: Project,
    *,
    map_id: int | None = None,
    stock_rules: bool = False,
    rules: Iterable[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """`check_project`, and what it passed over."""
    advance = _pace(len(project.map_infos), progress)
    survey = GameIndex(project, stock_rules=stock_rules, rules=rules, after_map=advance)
    findings = [finding for rule in GAME_RULES for finding in rule(survey)]
    to_check = _maps_to_check(survey, map_id)
    for each in project.map_infos:
        if each in to_check:
            findings += _check_map(MapFacts(survey, each))
        advance()
    wanted = (finding for finding in findings if map_id in (None, finding.map_id))
    unlinked = [each for each in survey.pages if each not in survey.linked and map_id in (None, each)]
    return Report(sorted(_without_repeats(wanted), key=_rank), unlinked)


def _maps_to_check(survey: GameIndex, map_id: int | None) -> set[int]:
    if map_id is None:
        return survey.usable & survey.linked
    # A bad landing is found on the map that it leads to, but reported on the one that it leaves.
    destinations = {transfer.map_id for transfer in survey.transfers if transfer.source.map_id == map_id}
    return survey.usable & survey.linked & {map_id, *destinations}


def _check_map(facts: MapFacts) -> Iterator[Finding]:
    for rule in MAP_RULES:
        for finding in rule(facts):
            if facts.survey.pixel_movement:
                yield replace(finding, severity=Severity.NOTE, message=finding.message + _PIXEL_MOVEMENT)
            else:
                yield finding


def _without_repeats(findings: Iterable[Finding]) -> Iterable[Finding]:
    """A fault may be met on several pages of an event, or on several maps of a tileset."""
    first: dict[object, Finding] = {}
    for finding in findings:
        first.setdefault((finding.rule, finding.faults), finding)
    return first.values()


def _rank(finding: Finding) -> tuple[object, ...]:
    return finding.severity.rank, finding.map_id or 0, finding.rule, finding.event_id or 0, finding.cell or ()


def _pace(total: int, progress: Callable[[int, int], None] | None) -> Callable[[], None]:
    """Every map is visited twice, to read it and to check it, so two visits count as one map done."""
    visits = 0

    def advance() -> None:
        nonlocal visits
        visits += 1
        if progress and visits % 2 == 0:
            progress(visits // 2, total)

    return advance
