"""Whether a save in the editor has changed anything that a run has used."""

from collections.abc import Iterable
from dataclasses import fields

import numpy as np

from rpgsim.data.project import Project
from rpgsim.data.records import Map, System, Tileset

_READ_WHEN_NEEDED = ("party_data", "animation_lengths")
_NOT_PLAYED = ("title", "switch_names", "variable_names", "version_id", "start_map_id", "start_x", "start_y")
"""Parts of the System tab that change no frame. A recording has its own starting place."""


def plays_alike(older: Project, newer: Project, places: Iterable[tuple[int, int]]) -> bool:
    """`places` are the run's maps, each with its tileset. Other maps are read when the player gets there.

    Records are compared, not files: each save in the editor changes bytes that mean nothing here.
    """
    used = ["common_events", "actors", "scripts", *(name for name in _READ_WHEN_NEEDED if name in vars(older))]
    return (
        all(_same_place(older, newer, *place) for place in places)
        and all(getattr(older, name) == getattr(newer, name) for name in used)
        and _in_play(older.system) == _in_play(newer.system)
    )


def _same_place(older: Project, newer: Project, map_id: int, tileset_id: int) -> bool:
    return (
        map_id in newer.map_infos
        and _same(older.map(map_id), newer.map(map_id))
        and list(older.map(map_id).events) == list(newer.map(map_id).events)  # Their order decides who moves first.
        and _same(older.tileset(tileset_id), newer.tileset(tileset_id))
    )


def _same(one: Map | Tileset, other: Map | Tileset) -> bool:
    pairs = ((getattr(one, field.name), getattr(other, field.name)) for field in fields(one))
    return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)


def _in_play(system: System) -> list[object]:
    return [getattr(system, field.name) for field in fields(system) if field.name not in _NOT_PLAYED]
