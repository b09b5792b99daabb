"""Writes records as a VX Ace project: the reverse of `open_project`."""

import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from rpgsim.data.records import Actor, CommonEvent, Map, MapInfo, System, Tileset

from .blank_database import blank_database
from .encode_database import (
    by_id,
    encode_actor,
    encode_common_event,
    encode_map_info,
    encode_system,
    encode_tileset,
)
from .encode_map import encode_map
from .ruby import dump

_GAME_INI = """\
[Game]
RTP=RPGVXAce
Library=System\\RGSS301.dll
Scripts=Data\\Scripts.rvdata2
Title={title}
"""


def write_project(
    folder: str | Path,
    *,
    system: System,
    tilesets: Iterable[Tileset],
    maps: Iterable[Map],
    map_infos: Iterable[MapInfo] | None = None,
    common_events: Iterable[CommonEvent] = (),
    actors: Mapping[int, Actor] | None = None,
    scripts: Iterable[tuple[str, str]] | None = None,
) -> Path:
    """Write a project into `folder`, and return that. The same records always give the same bytes.

    Maps without `map_infos` are named MAP001 and so on, and a party without `actors` has no graphics.
    `scripts` are pairs of a section's name and its source; without them there is no `Scripts.rvdata2`.
    """
    maps = list(maps)
    if map_infos is None:
        map_infos = [MapInfo(map_.id, f"MAP{map_.id:03}", order=order) for order, map_ in enumerate(maps, 1)]
    if actors is None:
        actors = dict.fromkeys(system.party_members, Actor())
    files: dict[str, object] = {
        **blank_database(),
        "System": encode_system(system),
        "Actors": by_id({actor_id: encode_actor(actor_id, actor) for actor_id, actor in actors.items()}),
        "Tilesets": by_id({tileset.id: encode_tileset(tileset) for tileset in tilesets}),
        "CommonEvents": by_id({event.id: encode_common_event(event) for event in common_events}),
        "MapInfos": {info.id: encode_map_info(info) for info in map_infos},
        **{f"Map{map_.id:03}": encode_map(map_) for map_ in maps},
    }
    if scripts is not None:
        files["Scripts"] = [_script(number, *script) for number, script in enumerate(scripts, 1)]

    root = Path(folder)
    (root / "Data").mkdir(parents=True, exist_ok=True)
    for name, value in files.items():
        (root / "Data" / f"{name}.rvdata2").write_bytes(dump(value))
    (root / "Game.rvproj2").write_bytes(b"RPGVXAce 1.02")
    (root / "Game.ini").write_text(_GAME_INI.format(title=system.title), "utf-8", newline="\r\n")
    return root


def _script(number: int, name: str, source: str) -> list[object]:
    # Level 0 only stores: at other levels, builds of zlib differ in the bytes that they produce.
    return [number, name, zlib.compress(source.encode(), level=0)]
