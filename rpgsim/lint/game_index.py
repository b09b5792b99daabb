"""Facts about the whole game: which maps can be read, how they link, and where the player enters them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TypeVar

from rpgsim.data.codes import Code
from rpgsim.data.project import Project
from rpgsim.data.records import EventCommand
from rpgsim.errors import RpgsimError
from rpgsim.game.rules import ruleset_for
from rpgsim.lint.blank_tiles import BlankTiles
from rpgsim.lint.effects import Effect, Effects
from rpgsim.lint.pages import PossiblePage, possible_pages
from rpgsim.lint.source import Source, common_source, page_source, troop_source
from rpgsim.lint.transfers import Transfer, find_transfers
from rpgsim.passage.map_passage import VEHICLE_MASKS, Passage

T = TypeVar("T")


class GameIndex:
    def __init__(
        self, project: Project, *, stock_rules: bool, after_map: Callable[[], None], rules: Iterable[str] = ()
    ) -> None:
        self.project = project
        self.ruleset = ruleset_for(project, rules, stock_rules=stock_rules)
        self.pixel_movement = not stock_rules and project.scripts.pixel_movement
        self.blank_tiles = BlankTiles(project.files)
        self.unreadable: dict[int | str, str] = {}
        """Why each file could not be read, by map id or by its name in the database."""
        self.pages: dict[int, list[PossiblePage]] = {}
        """For each map that could be read."""
        self.vehicle_maps = {vehicle.start_map_id for vehicle in project.system.vehicles}
        """The maps where a vehicle starts or is put."""
        self._found: list[Transfer] = []

        self._effects = Effects(self._read("CommonEvents", lambda: project.common_events) or {})
        for common in self._effects.common_events.values():
            self._scan(common_source(common), common.commands)
        for troop in (self._read("Troops", lambda: project.troops) or {}).values():
            for number, commands in enumerate(troop.pages, 1):
                self._scan(troop_source(troop, number), commands)
        for map_id in project.map_infos:
            self._read_map(map_id)
            after_map()

        self.transfers = _merged(self._found)
        self.linked = self._linked_maps()
        """The maps that transfers lead to, from the start or from a common or troop event."""
        self.arrivals: dict[int, list[Transfer]] = defaultdict(list)
        """The transfers that a player can take, by the map that they lead to."""
        for transfer in self.transfers:
            if self.is_in_use(transfer.source):
                self.arrivals[transfer.map_id].append(transfer)

    def is_in_use(self, source: Source) -> bool:
        return source.map_id is None or source.map_id in self.linked

    @cached_property
    def usable(self) -> set[int]:
        """The maps that could be read and have a tileset."""
        project = self.project
        return {map_id for map_id in self.pages if project.map(map_id).tileset_id in project.tilesets}

    def passage(self, map_id: int) -> Passage:
        """Of the map's own tiles, without tile events."""
        data = self.project.map(map_id)
        return Passage(data, self.project.tileset(data.tileset_id), self.ruleset)

    @cached_property
    def voyages(self) -> set[Transfer]:
        """The transfers that may carry a boat or a ship along: from water to water, however many maps away."""
        leaving = defaultdict(list)
        for transfer in self.transfers:
            if transfer.map_id in self.usable:
                leaving[transfer.source.map_id].append(transfer)
        voyages, frontier = set(), list(self.vehicle_maps)
        passage = lru_cache(maxsize=1)(self.passage)
        while frontier:
            for transfer in sorted(leaving.pop(frontier.pop(), ()), key=attrgetter("map_id")):
                there = passage(transfer.map_id)
                if any(there.check(*transfer.cell, mask).is_open for mask in VEHICLE_MASKS.values()):
                    voyages.add(transfer)
                    frontier.append(transfer.map_id)
        return voyages

    def _read(self, file: int | str, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except RpgsimError as error:
            self.unreadable[file] = str(error)
            return None

    def _read_map(self, map_id: int) -> None:
        data = self._read(map_id, lambda: self.project.map(map_id))
        if data is None:
            return
        pages = [page for event in data.events.values() for page in possible_pages(event, self._effects)]
        self.pages[map_id] = pages
        for possible in pages:
            if possible.effects & (Effect.TRANSFER | Effect.PLACES_VEHICLE):
                self._scan(page_source(self.project.map_infos[map_id], possible), possible.page.commands)

    def _scan(self, source: Source, commands: Sequence[EventCommand]) -> None:
        if Effect.TRANSFER in self._effects.of(commands):
            self._found += find_transfers(source, commands, self._effects)
        for command in commands:
            if command.code == Code.SET_VEHICLE_LOCATION and command.parameters[1] == 0:
                self.vehicle_maps.add(command.parameters[2])

    def _linked_maps(self) -> set[int]:
        leads_to = defaultdict(set)
        for transfer in self.transfers:
            leads_to[transfer.source.map_id].add(transfer.map_id)
        start = self.project.system.start_map_id
        linked, frontier = set(), [start, *leads_to[None]]
        while frontier:
            if (map_id := frontier.pop()) not in linked:
                linked.add(map_id)
                frontier += leads_to[map_id]
        if start not in self.pages or any(isinstance(file, str) or file in linked for file in self.unreadable):
            # A file that can't be read may lead anywhere, and must not hide the faults of the maps beyond it.
            return set(self.project.map_infos)
        return linked


def _merged(transfers: list[Transfer]) -> list[Transfer]:
    """One for each source and destination. It is plain only if it is so on every page and for every caller."""
    merged: dict[object, Transfer] = {}
    for transfer in transfers:
        key = transfer.source, transfer.map_id, transfer.cell
        if merged.setdefault(key, transfer).is_plain and not transfer.is_plain:
            merged[key] = replace(merged[key], is_plain=False)
    return list(merged.values())
