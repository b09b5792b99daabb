"""Where a map's commands can put an event, and what else they can do to it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rpgsim.data.codes import Code, Move
from rpgsim.data.lines import Line, lines_on
from rpgsim.data.project import Project
from rpgsim.data.records import Map, MoveRoute
from rpgsim.geometry import Cell

PLAYER = -1
_DIRECT, _BY_VARIABLES = 0, 1
_CODES = (Code.SET_EVENT_LOCATION, Code.SET_MOVE_ROUTE, Code.ERASE_EVENT, Code.SCRIPT, Code.CHANGE_TILESET)
_LEAPS = re.compile(r"moveto|jump|through|swap|@[xy]\s*[-+]?=[^=]")
_NAMED_EVENT = re.compile(r"(?:events\[|get_character\()\s*([^\])]*)")


@dataclass(frozen=True, slots=True)
class Placement:
    """A Set Event Location. Exactly one of its three destinations is given."""

    line: Line
    cell: Cell | None = None
    variables: tuple[int, int] | None = None
    """The ids of the variables that hold X and Y."""
    swap_with: int | None = None
    """An event's id, or `PLAYER`."""


@dataclass(frozen=True, slots=True)
class Handling:
    """All that a map's commands do to its characters, whichever branches run. Keys are event ids and `PLAYER`."""

    placements: Mapping[int, list[Placement]]
    routes: Mapping[int, list[Line]]
    erased: frozenset[int]
    scripted: Mapping[int, Line]
    """For each event, a Script command that may put it anywhere."""
    changes_tileset: Line | None

    def may_shift(self, event_id: int) -> bool:
        """Whether a command may move it, erase it or turn its Through on."""
        routes = (line.parameters[1] for line in self.routes.get(event_id, ()))
        return (
            event_id in self.placements
            or event_id in self.erased
            or event_id in self.scripted
            or any(route.changes_cell or not route.codes.isdisjoint((Move.THROUGH_ON, Move.SCRIPT)) for route in routes)
        )


@lru_cache(maxsize=8)
def handling_on(project: Project, data: Map) -> Handling:
    placements: dict[int, list[Placement]] = defaultdict(list)
    routes: dict[int, list[Line]] = defaultdict(list)
    erased, scripted, changes_tileset = set(), {}, None
    for line in lines_on(project, data, _CODES):
        code, given = line.command.code, line.parameters
        if code == Code.CHANGE_TILESET:
            changes_tileset = line
        elif code == Code.SCRIPT:
            scripted.update(dict.fromkeys(_moved_by_script(line, data), line))
        elif code == Code.ERASE_EVENT:
            erased.add(_character(line, 0))
        elif code == Code.SET_MOVE_ROUTE:
            routes[_character(line, given[0])].append(line)
        elif given[1] == _DIRECT:
            # The engine wraps the cell, on any map.
            cell = given[2] % data.width, given[3] % data.height
            placements[_character(line, given[0])].append(Placement(line, cell=cell))
        elif given[1] == _BY_VARIABLES:
            placements[_character(line, given[0])].append(Placement(line, variables=(given[2], given[3])))
        else:
            one, other = _character(line, given[0]), _character(line, given[2])
            placements[one].append(Placement(line, swap_with=other))
            placements[other].append(Placement(line, swap_with=one))
    return Handling(dict(placements), dict(routes), frozenset(erased), scripted, changes_tileset)


def passes_walls(route: MoveRoute) -> bool:
    """Whether a route may carry its character over a closed edge."""
    calls = (str(move.parameters) for move in route.commands if move.code == Move.SCRIPT)
    jumps = (move.parameters[:2] != (0, 0) for move in route.commands if move.code == Move.JUMP)
    return Move.THROUGH_ON in route.codes or any(jumps) or any(map(_LEAPS.search, calls))


def _character(line: Line, parameter: int) -> int:
    return PLAYER if parameter < 0 else line.event_id(parameter) or 0


def _moved_by_script(line: Line, data: Map) -> set[int]:
    text = line.script
    if not _LEAPS.search(text):
        return set()
    moved = set()
    for named in (each.strip() for each in _NAMED_EVENT.findall(text)):
        if named == "@event_id" or re.fullmatch(r"-?[0-9]{1,6}", named):
            moved.add(_character(line, 0 if named == "@event_id" else int(named)))
        else:
            moved.update(data.events)  # The script works the id out, so it could be any.
    return moved
