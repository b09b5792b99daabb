"""Whether a save is of this game. It holds no title, so its copy of a map is compared with the project's."""

import re
from collections.abc import Hashable, Iterator

import numpy as np

from rpgsim.data.codes import Code
from rpgsim.data.records import Map

_DEFAULT_NAME = re.compile(r"(EV\d+)?")
_WORDED = (Code.TEXT_LINE, Code.TRANSFER_PLAYER, Code.SCRIPT, Code.COMMENT)
_ENOUGH_TILES = 0.5
_TILE_LAYERS = 3


def have_much_in_common(saved: Map, current: Map) -> bool:
    """Whether one could be the other after any amount of editing, short of starting again."""
    return not set(_marks(saved)).isdisjoint(_marks(current)) or _share_of_same_tiles(saved, current) >= _ENOUGH_TILES


def _marks(data: Map) -> Iterator[Hashable]:
    """What two makers would hardly both give to the event of one number."""
    for event in data.events.values():
        if not _DEFAULT_NAME.fullmatch(event.name):
            yield event.id, event.name
        for page in event.pages:
            yield from ((event.id, command.parameters) for command in page.commands if command.code in _WORDED)


def _share_of_same_tiles(saved: Map, current: Map) -> float:
    """Among the cells that both have, from the top left, as the editor keeps them when a map is resized."""
    rows, columns = min(saved.height, current.height), min(saved.width, current.width)
    before, now = (data.data[:_TILE_LAYERS, :rows, :columns] for data in (saved, current))
    return float(np.mean((before == now).all(axis=0)))
