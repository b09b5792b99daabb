import zlib
from dataclasses import fields, replace

import numpy as np
import pytest
from rpgsim.maps.writer import write_project

from rpgsim.data.project import open_project
from rpgsim.data.records import Condition, Event, Map, MapInfo, Page, System, Tileset
from rpgsim.data.rvdata import marshal
from tests.support.paths import DRAWING, ENGINE, real_files

TILESET = Tileset(1, "Bare", ("",) * 9, np.zeros(8192, np.uint16))


def meadow(side=3, events=()):
    return Map(1, side, side, 1, np.full((4, side, side), 2816, np.uint16), {event.id: event for event in events})


def copy_of(project, folder):
    return write_project(
        folder,
        system=project.system,
        tilesets=project.tilesets.values(),
        maps=map(project.map, project.map_infos),
        map_infos=project.map_infos.values(),
        common_events=project.common_events.values(),
        actors=project.actors,
    )


def comparable(record):
    values = (getattr(record, field.name) for field in fields(record))
    return [value.tobytes() if isinstance(value, np.ndarray) else value for value in values]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("source", [ENGINE, DRAWING, *real_files("cefet")], ids=lambda path: path and path.name)
def test_a_written_project_reads_back_as_the_same_records(source, tmp_path):
    original = open_project(source)
    copy = open_project(copy_of(original, tmp_path))
    for name in ("system", "map_infos", "common_events", "actors"):
        assert getattr(copy, name) == getattr(original, name)
    assert [*map(comparable, copy.tilesets.values())] == [*map(comparable, original.tilesets.values())]
    for map_id in original.map_infos:
        assert comparable(copy.map(map_id)) == comparable(original.map(map_id))
        assert list(copy.map(map_id).events) == list(original.map(map_id).events)


def test_the_same_records_give_the_same_bytes(tmp_path):
    first = copy_of(open_project(ENGINE), tmp_path / "first")
    assert contents(copy_of(open_project(first), tmp_path / "second")) == contents(first)


def test_the_largest_map_with_the_most_events(tmp_path):
    page = Page()
    big = meadow(500, [Event(number, "", number % 500, number // 500, (page,)) for number in range(1, 1000)])
    project = open_project(write_project(tmp_path, system=System(), tilesets=[TILESET], maps=[big]))
    assert comparable(project.map(1)) == comparable(big)
    assert project.map_infos == {1: MapInfo(1, "MAP001", order=1)}


def test_scripts_are_stored_as_the_editor_stores_them(tmp_path):
    write_project(tmp_path, system=System(), tilesets=[TILESET], maps=[meadow()], scripts=[("桥", "p '桥'")])
    [[_, name, packed]] = marshal.load((tmp_path / "Data/Scripts.rvdata2").read_bytes())
    assert (name.decode(), zlib.decompress(packed).decode()) == ("桥", "p '桥'")


def test_a_third_switch_is_refused_and_not_dropped(tmp_path):
    event = Event(1, "", 0, 0, (replace(Page(), condition=Condition(switches=(1, 2, 3))),))
    with pytest.raises(ValueError, match="two switches"):
        write_project(tmp_path, system=System(), tilesets=[TILESET], maps=[meadow(events=[event])])
