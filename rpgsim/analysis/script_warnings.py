"""The warnings about a project's scripts that bear on the map that a game is on."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from rpgsim.data.project import Project
from rpgsim.data.records import Map, Tileset
from rpgsim.game.world import World
from rpgsim.scripts.map_use import MapUse, map_use
from rpgsim.scripts.report import ALL_SUBJECTS
from rpgsim.scripts.ruleset import Ruleset


def script_warnings(game: World, subjects: Collection[str] = ALL_SUBJECTS) -> list[str]:
    """A line for each reason why an answer on these subjects, on this map, may differ from playtest."""
    report, stock_rules = game.project.scripts, game.scenario.stock_rules
    if report.is_all_simulated and not stock_rules:
        return []
    switches = frozenset(switch for switch in report.switches if switch in game.state.switches)
    here = game.project, game.map.data, game.map.tileset
    return list(_warnings(*here, switches, frozenset(subjects), game.rules.ruleset, stock_rules))


# The window asks in every frame.
@lru_cache(maxsize=16)
def _warnings(
    project: Project,
    data: Map,
    tileset: Tileset,
    switches: frozenset[int],
    subjects: frozenset[str],
    rules: Ruleset,
    stock_rules: bool,
) -> tuple[str, ...]:
    use = _use(project, data, tileset)
    where = replace(use, switches=use.switches | switches)
    return tuple(project.scripts.warnings(subjects, stock_rules=stock_rules, where=where, rules=rules))


@lru_cache(maxsize=1)
def _use(project: Project, data: Map, tileset: Tileset) -> MapUse:
    return map_use(data, tileset, project.system, project.common_events)
