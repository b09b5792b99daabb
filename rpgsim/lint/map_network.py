"""How transfers join a game's maps, and which maps surely can't be reached."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rpgsim.data.project import Project
from rpgsim.data.records import EventCommand
from rpgsim.geometry import Cell
from rpgsim.lint.effects import Effect, Effects
from rpgsim.lint.known_variables import PossibleMaps
from rpgsim.lint.links import Link, VariableLink, find_links, stored_links
from rpgsim.lint.pages import PossiblePage
from rpgsim.lint.source import Source
from rpgsim.scripts.powers import ScriptPowers

LeadsTo = dict[int | None, set[int]]
"""The maps that each map leads to. `None` stands for the common events and troops, which may run anywhere."""


class CommandList(NamedTuple):
    """A list of commands with its holder."""

    source: Source
    commands: Sequence[EventCommand]
    page: PossiblePage | None = None


class MapNetwork:
    """Every transfer of a game, followed from its start."""

    def __init__(
        self,
        project: Project,
        lists: Sequence[CommandList],
        effects: Effects,
        scripts: ScriptPowers,
        unreadable: Collection[int | str],
    ) -> None:
        self._project, self._unreadable = project, unreadable
        settled: list[Link] = []
        by_variables: list[VariableLink] = []
        for source, commands, page in lists:
            if Effect.TRANSFER in (page.effects if page else effects.of(commands)):
                for link in find_links(source, commands, effects):
                    if isinstance(link, VariableLink):
                        by_variables.append(link)
                    else:
                        settled.append(replace(link, pages=(page,)) if page else link)
        self.links = _merged([*settled, *_stored(lists, by_variables, project)])
        """One for each source and known destination."""
        self.chained = self._reached(_leads_to(settled))
        """The maps that the start leads to through transfers that their own lists settle."""
        self.possible_landings: dict[int, set[Cell]] = defaultdict(set)
        """The cells of the other transfers whose cell is known, on each map that they may lead to."""

        leads_to = _leads_to(self.links)
        self._leads_to = leads_to
        self._lead_anywhere: set[int | None] = set()
        self._follow_variables(by_variables, lists, scripts, leads_to)
        self.reached = self._reached(leads_to)
        """The maps that the start may lead to, by transfers whose destinations can be listed."""
        unreached = project.map_infos.keys() - self.reached
        is_sure = self._lead_anywhere.isdisjoint({None, *self.reached}) and not (unreached and scripts.may_transfer)
        self.unused = unreached if is_sure else set()
        """The maps that nothing can lead to, not even a script."""
        self.arrivals: dict[int, list[Link]] = defaultdict(list)
        """The links by the map that they lead to."""
        for link in self.links:
            self.arrivals[link.map_id].append(link)

    def is_in_use(self, source: Source) -> bool:
        return source.map_id is None or source.map_id in self.reached

    def first_arrivals(self, map_id: int) -> list[Link]:
        """The links by which the player may come to a map for the first time."""
        if map_id == self._project.system.start_map_id:
            return []
        before = self._reached(self._leads_to, avoiding=map_id)
        from_elsewhere = [link for link in self.arrivals[map_id] if link.source.map_id != map_id]
        return [
            link for link in from_elsewhere if link.source.map_id is None or link.source.map_id in before
        ] or from_elsewhere

    def _follow_variables(
        self, links: Sequence[VariableLink], lists: Iterable[CommandList], scripts: ScriptPowers, leads_to: LeadsTo
    ) -> None:
        if not links:
            return
        possible = PossibleMaps()
        for each in lists:
            possible.read(each.commands)
        variables = {link.variables[0] for link in links if link.map_id is None}
        maps_in = {variable: possible.values_of(variable) for variable in variables}
        open_ended = {
            variable
            for variable in variables
            if any(
                possible.is_computed(each) or scripts.may_set_variable(each) for each in possible.sources_of(variable)
            )
        }
        for link in links:
            maps = maps_in[link.variables[0]] if link.map_id is None else {link.map_id}
            if link.map_id is None and link.variables[0] in open_ended:
                self._lead_anywhere.add(link.source.map_id)
            leads_to[link.source.map_id].update(maps)
            if link.cell:
                for map_id in maps:
                    self.possible_landings[map_id].add(link.cell)

    def _reached(self, leads_to: LeadsTo, avoiding: int | None = None) -> set[int]:
        start, every_map = self._project.system.start_map_id, set(self._project.map_infos)
        reached, frontier = set(), [start, *leads_to[None]]
        while frontier:
            if (map_id := frontier.pop()) not in reached and map_id != avoiding:
                reached.add(map_id)
                frontier += leads_to[map_id]
        # A file that can't be read may lead anywhere, and must not hide the faults of the maps beyond it.
        is_cut = start not in every_map or any(isinstance(file, str) or file in reached for file in self._unreadable)
        return every_map if is_cut else reached


def _leads_to(links: Iterable[Link]) -> LeadsTo:
    leads_to: LeadsTo = defaultdict(set)
    for link in links:
        leads_to[link.source.map_id].add(link.map_id)
    return leads_to


def _stored(lists: Iterable[CommandList], by_variables: Iterable[VariableLink], project: Project) -> list[Link]:
    """Makers reuse variables, so a list with a transfer of its own, or with numbers that name no map, is left out."""
    users = {link for link in by_variables if link.map_id is None and link.cell is None}
    map_variables = {user.variables[0] for user in users}
    return [
        link
        for source, commands, page in (lists if users else ())
        if page is None
        or (Effect.TRANSFER not in page.effects and any(each in page.changes.variables for each in map_variables))
        for link in stored_links(source, commands, users)
        if link.map_id in project.map_infos
    ]


def _merged(links: Iterable[Link]) -> list[Link]:
    """One for each source and destination. It is plain only if it is so on every page and for every caller."""
    merged: dict[object, Link] = {}
    for link in links:
        key = link.source, link.map_id, link.cell
        if (known := merged.setdefault(key, link)) is not link:
            merged[key] = replace(known, is_plain=known.is_plain and link.is_plain, pages=known.pages + link.pages)
    return list(merged.values())
