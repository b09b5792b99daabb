"""A map must be readable without its art."""

from dataclasses import replace

import numpy as np
import pytest

from rpgsim.data.project import open_project
from rpgsim.data.records import Parallax, Vehicle
from rpgsim.data.tiles import SHEET_IDS, Flag
from rpgsim.draw.art import Art
from rpgsim.draw.map.painter import MapPainter
from rpgsim.draw.map.whole_map import render_map, whole_map_view
from rpgsim.draw.view import View
from rpgsim.game.chase.added_chaser import CHASER_SHEET
from tests.draw.support import Figure, flat_map, painted, pixels, tileset_of
from tests.support.paths import ENGINE, real_files

PROJECT = open_project(ENGINE)
SEA, GROUND, ROOF, WALL_TOP = (SHEET_IDS[sheet].start for sheet in ("A1", "A2", "A3", "A4"))
WALL_FACE = WALL_TOP + 8 * 48
CLOSED = Flag.ALL_SIDES


def cell(*tile_ids, flags=None, frame=0, sprite=None, art=None):
    painter = MapPainter(art or Art(PROJECT), flat_map(1, 2, *tile_ids), tileset_of("Outside", flags))
    sprites = [replace(sprite, real_y=1)] if sprite else []
    return painted(painter, View(0, 0, 32, (32, 64)), frame, sprites)


def all_differ(pictures):
    return len({picture.tobytes() for picture in pictures}) == len(pictures)


def test_water_is_blue_moves_and_has_a_shore():
    open_sea = [cell(SEA, flags={SEA: CLOSED}, frame=frame) for frame in (0, 30, 60)]
    red, green, blue = open_sea[0].mean(axis=(0, 1))
    assert blue > green > red
    assert all_differ(open_sea)
    left_shore = cell(SEA + 16, flags={SEA: CLOSED})
    assert (left_shore[:, 0, 0] > left_shore[:, 0, 2]).all()
    assert np.array_equal(left_shore[:, 16:], open_sea[0][:, 16:])


def test_ground_kinds_roofs_and_walls_differ():
    grounds = [GROUND + 48 * kind for kind in (0, 1, 2, 3, 8, 16, 24)]
    assert all_differ([cell(tile_id) for tile_id in (*grounds, ROOF, ROOF + 8 * 48, WALL_TOP, WALL_FACE)])


@pytest.mark.parametrize("tile_id", [1, SHEET_IDS["A5"].start + 16], ids=["B", "A5"])
def test_every_flag_and_every_mix_of_closed_sides_has_its_own_look(tile_id):
    cases = [*range(16), Flag.STAR, Flag.LADDER, Flag.BUSH, Flag.COUNTER | CLOSED, Flag.DAMAGE]
    assert all_differ([cell(GROUND, 0, tile_id, flags={tile_id: flags}) for flags in cases])


def test_an_open_tile_over_water_is_a_bridge():
    red, _, blue = cell(SEA, 0, 1, flags={SEA: CLOSED}).mean(axis=(0, 1))
    assert red > blue


@pytest.mark.parametrize("name", ["World", "Outside", "Inside", "Dungeon", "Unheard of"])
@pytest.mark.parametrize("flags", [0, CLOSED, Flag.BUSH, Flag.DAMAGE | Flag.LEFT])
def test_every_tile_has_a_stand_in(name, flags):
    ids = [tile_id for ids in SHEET_IDS.values() for tile_id in ids[:: 48 if ids.start >= SEA else 5] if tile_id]
    painter = MapPainter(Art(PROJECT), flat_map(1, 1), tileset_of(name, dict.fromkeys(ids, flags)))
    assert [tile_id for tile_id in ids if not painter.thumbnail(tile_id, 32).get_bounding_rect()] == []


def test_a_tileset_without_any_sheet_names_is_not_black():
    art, map_record = Art(PROJECT), PROJECT.map(1)
    picture = pixels(render_map(art, map_record, PROJECT.tileset(map_record.tileset_id), tiles_only=True))
    assert picture.any(axis=2).all()
    assert art.missing == []


def test_a_missing_parallax_is_a_sky():
    art = Art(PROJECT)
    assert pixels(render_map(art, flat_map(3, 3, parallax=Parallax("Clouds")), tileset_of(""))).all()
    assert art.missing == ["Parallaxes/Clouds"]


def test_figures_show_what_they_are_and_which_way_they_face():
    project = open_project(ENGINE)
    project.system = replace(project.system, vehicles=tuple(Vehicle("Vehicle", index) for index in (0, 1, 3)))
    art = Art(project)
    looks = [("Hero", 0), ("Hero", 1), ("!Door", 0), (CHASER_SHEET, 0), *(("Vehicle", i) for i in (0, 1, 3))]
    figures = [Figure(0, 0, name, index, direction) for name, index in looks for direction in (2, 4, 6, 8)]
    assert all_differ([cell(sprite=figure, art=art) for figure in figures])
    assert art.missing == ["Characters/Hero", "Characters/!Door", "Characters/Vehicle"]


@pytest.mark.parametrize("recorded", real_files("*/recorded"))
def test_no_cell_with_ground_is_black_in_a_real_game_without_its_art(recorded):
    project = open_project(recorded.parent)
    for map_id in list(project.map_infos)[:8]:
        map_record = project.map(map_id)
        tileset = replace(project.tileset(map_record.tileset_id), sheet_names=("Absent",) * 9)
        picture = painted(MapPainter(Art(project), map_record, tileset), whole_map_view(map_record, 1 / 32))
        assert picture[map_record.data[0] > 0].any(axis=1).all()
