"""Where the player stands on a map when nobody has said."""

from collections.abc import Iterable, Iterator

import numpy as np

from rpgsim.data.codes import Code
from rpgsim.data.project import Project
from rpgsim.data.records import EventCommand, Map
from rpgsim.errors import RpgsimError
from rpgsim.game.map import GameMap
from rpgsim.geometry import Cell
from rpgsim.passage.movers import Mover
from rpgsim.search.components import Components


def find_entrance(project: Project, game_map: GameMap) -> Cell:
    """The start position; else where a transfer enters the map; else a cell in its largest walkable area."""
    system, geometry = project.system, game_map.geometry
    if game_map.id == system.start_map_id:
        return system.start_x, system.start_y
    stuck = None
    for map_id, x, y in _transfers_into(project, game_map.data):
        if map_id == game_map.id and geometry.contains(x, y):
            if game_map.passage.steps_for(Mover.PLAYER)[y, x]:
                return x, y
            stuck = stuck or (x, y)
    return stuck or _middle_of_largest_area(game_map)


def _transfers_into(project: Project, data: Map) -> Iterator[tuple[int, int, int]]:
    """The destinations of transfers elsewhere. Neighbours come first, so that few maps need to be read."""
    exits = [map_id for map_id, _, _ in _destinations_on(data)]
    parent = project.map_infos[data.id].parent_id
    for map_id in dict.fromkeys([parent, *exits, *project.map_infos]):
        if map_id != data.id and map_id in project.map_infos:
            try:
                yield from _destinations_on(project.map(map_id))
            except RpgsimError:
                continue  # One bad map does not keep another from opening.
    for common in project.common_events.values():
        yield from _destinations(common.commands)


def _destinations_on(data: Map) -> Iterator[tuple[int, int, int]]:
    for event in data.events.values():
        for page in event.pages:
            yield from _destinations(page.commands)


def _destinations(commands: Iterable[EventCommand]) -> Iterator[tuple[int, int, int]]:
    for command in commands:
        if command.code == Code.TRANSFER_PLAYER and command.parameters[0] == 0:
            yield command.parameters[1:4]


def _middle_of_largest_area(game_map: GameMap) -> Cell:
    walls = np.flatnonzero(game_map.blocked_cells(Mover.PLAYER)).tolist()
    labels = Components(game_map.geometry, game_map.passage.edges_for(Mover.PLAYER), walls).labels()
    ys, xs = np.nonzero(labels == np.bincount(labels.ravel()).argmax())
    nearest = np.argmin(abs(xs - xs.mean()) + abs(ys - ys.mean()))
    return int(xs[nearest]), int(ys[nearest])
