"""A maker should recognise a room, and who is in it, without its art."""

import shutil
from dataclasses import replace

import numpy as np
import pygame
import pytest

from rpgsim.data.codes import MoveType
from rpgsim.data.project import open_project
from rpgsim.data.records import Actor, Event, Graphic, Page
from rpgsim.data.tile_names import names_on_sheet
from rpgsim.data.tiles import Flag
from rpgsim.draw.art import Art
from rpgsim.draw.map.tile_art import TileArt
from rpgsim.draw.stand_ins.cast import stand_in_character
from rpgsim.draw.stand_ins.layouts import RTP_SHEETS, layout_of
from rpgsim.draw.stand_ins.things import KINDS, Thing, kind_named
from tests.draw.support import flat_map, tileset_of
from tests.support.paths import ENGINE, real_files

PROJECT = open_project(ENGINE)
CLOSED = Flag.ALL_SIDES
BED_HEAD, BED_FOOT, FLOWERS = 80, 88, 96


def tile(sheet_name, tile_id, flags, project=PROJECT):
    return TileArt(Art(project), tileset_of(sheet_name, {tile_id: flags})).tile(tile_id)


def content(picture):
    return pygame.image.tobytes(picture, "RGBA")


def alpha(picture):
    return pygame.surfarray.array_alpha(picture).T


def outline(picture):
    """What is left of a picture without its colours."""
    return picture.size, (alpha(picture) == 255).tobytes()


def figure(name, index=0, direction=2, project=PROJECT, pages=()):
    map_record = replace(flat_map(2, 2), events={1: Event(id=1, name="", x=0, y=0, pages=pages)} if pages else {})
    return stand_in_character(project, map_record, name, index, direction, 1)


def test_every_kind_has_its_own_look():
    assert len({content(Thing(kind, (150, 100, 50)).picture()) for kind in KINDS.values()}) == len(KINDS)


def test_a_sheet_full_of_one_name_is_drawn_whole():
    for name in KINDS:
        layout = layout_of("Ward", [name] * 40)
        assert sorted(layout) == list(range(40))
        assert sum(bool(thing.picture().get_bounding_rect()) for thing in layout.values()) >= 20, name


@pytest.mark.parametrize("sheet", RTP_SHEETS)
def test_a_standard_sheet_is_filled_with_whole_things(sheet):
    layout = layout_of(sheet, [])
    assert max(layout) == 255
    assert len(layout) == 256 - {"inside_b": 7, "outside_b": 7, "dungeon_b": 7, "world_b": 1}.get(sheet, 0)
    for number, thing in layout.items():
        (column, row), (across, down) = thing.part, thing.size
        assert 0 <= number % 8 - column <= 8 - across
        last = number + (down - 1 - row) * 8 + across - 1 - column
        assert layout[last] == thing._replace(part=(across - 1, down - 1))


def test_a_bed_joins_across_its_tiles():
    head, foot = (pygame.surfarray.array3d(tile("Inside_B", part, CLOSED)) for part in (BED_HEAD, BED_FOOT))
    assert np.array_equal(head[4:-4, -1], foot[4:-4, 0])
    assert not np.array_equal(head, foot)


@pytest.mark.parametrize(("sheet", "tile_id"), [("Inside_B", BED_FOOT), ("Outside_B", FLOWERS)])
def test_a_known_thing_still_shows_every_flag(sheet, tile_id):
    cases = [*range(16), Flag.STAR, Flag.LADDER, Flag.BUSH, Flag.COUNTER | CLOSED, Flag.DAMAGE]
    assert len({content(tile(sheet, tile_id, flags)) for flags in cases}) == len(cases)


def test_furniture_is_solid_only_where_it_blocks():
    closed, is_open, star = (alpha(tile("Inside_B", BED_FOOT, flags)) for flags in (CLOSED, 0, Flag.STAR))
    assert closed[16, 16] == 255 > star[16, 16] > is_open[16, 16] > 0


def test_a_small_thing_that_blocks_marks_its_whole_cell():
    assert alpha(tile("Inside_C", 1, CLOSED))[2:-2, 2:-2].all()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Wine Shelf (Old)", "shelf"),
        ("Box with Swords", "crate"),
        ("OFFICE DESKS", "table"),
        ("Bedlam", None),
        ("", None),
    ],
)
def test_a_name_is_judged_by_its_last_known_word(name, kind):
    assert kind_named(name) == KINDS.get(kind)


def test_a_name_list_furnishes_an_unknown_sheet(tmp_path):
    shutil.copytree(ENGINE, tmp_path / "game")
    folder = tmp_path / "game/Graphics/Tilesets"
    folder.mkdir(parents=True, exist_ok=True)
    names = ["", "Cot Bed|ベッド", "Oil Barrel", *[""] * 6, "Cot Bed|ベッド", "Oil Barrel"]
    (folder / "Ward.txt").write_bytes("\r\n".join(names).encode("utf-8-sig"))
    project = open_project(tmp_path / "game")
    layout = layout_of("Ward", names_on_sheet(project, "Ward"))
    assert {number: (thing.kind.paint.__name__, thing.part) for number, thing in layout.items()} == {
        1: ("bed", (0, 0)),
        9: ("bed", (0, 1)),
        2: ("barrel", (0, 0)),
        10: ("barrel", (0, 0)),
    }
    assert content(tile("Ward", 1, CLOSED, project)) != content(tile("Ward", 1, CLOSED))


def test_a_recoloured_sheet_has_the_standard_layout():
    assert layout_of("INSIDE_B_dark", []) == layout_of("Inside_B", [])
    assert layout_of("Inside_Barn", []) == {}


@pytest.mark.parametrize("name_list", real_files("somnia-mundo/Graphics/Tilesets/*_[BC].txt"))
def test_the_table_mostly_agrees_with_a_real_name_list(name_list):
    names = names_on_sheet(open_project(name_list.parents[2]), name_list.stem)
    layout = layout_of(name_list.stem, [])
    agreed = [kind_named(names[number]) == thing.kind for number, thing in layout.items() if kind_named(names[number])]
    assert sum(agreed) > 0.6 * len(agreed)


@pytest.mark.parametrize(
    ("name", "size"),
    [("$BigMonster1", (64, 64)), ("$BigMonster2", (80, 80)), ("!$Gate1", (96, 64)), ("!Door3", (32, 64))],
)
def test_a_large_standard_figure_has_its_size(name, size):
    assert figure(name).size == size


def test_kinds_of_figure_differ_in_shape():
    names = ["People1", "Monster2", "Evil", "Animal", "Spiritual", "Vehicle"]
    names += ["!Door1", "!Chest", "!Switch1", "!Flame", "!Crystal", "!Unknown"]
    assert len({outline(figure(name)) for name in names}) == len(names)


@pytest.mark.parametrize("name", ["Monster2", "Evil", "Animal", "Spiritual", "!Door1", "!Chest", "!Switch1"])
def test_a_figure_shows_its_direction_or_state(name):
    assert len({content(figure(name, direction=direction)) for direction in (2, 4, 6, 8)}) == 4


def test_an_unknown_sheet_is_a_monster_only_where_it_chases():
    calm, chasing = Page(graphic=Graphic(0, "Aunt")), Page(graphic=Graphic(0, "It"), move_type=MoveType.APPROACH)
    assert outline(figure("It", pages=(calm, chasing))) == outline(figure("Monster2"))
    assert outline(figure("Aunt", pages=(calm, chasing))) == outline(figure("It")) == outline(figure("People1"))


def test_a_single_sheet_is_large_unless_it_is_an_actors():
    chasing = Page(graphic=Graphic(0, "$It"), move_type=MoveType.APPROACH)
    assert outline(figure("$It", pages=(chasing,))) == outline(figure("$Boss"))
    assert figure("$It").size == figure("$Boss").size == (48, 48)
    project = open_project(ENGINE)
    project.actors = {1: Actor("Ann", "$It")}
    assert outline(figure("$It", project=project, pages=(chasing,))) == outline(figure("People1"))
