"""What each overlay shows, and that a painter keeps up with its game."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from rpgsim.data.codes import Priority
from rpgsim.data.project import open_project
from rpgsim.data.records import Condition, Graphic, Page
from rpgsim.data.tiles import REGION_SHIFT
from rpgsim.draw import theme
from rpgsim.draw.overlays import OVERLAYS, OverlayPainter, draw_legend
from rpgsim.draw.overlays.awake import awake_cells
from rpgsim.draw.overlays.edges import SOLID, edge_layer
from rpgsim.draw.overlays.search import SEARCH_LEGEND
from rpgsim.draw.view import ZOOM_STEPS, View
from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from rpgsim.geometry import BIT, STRAIGHT
from rpgsim.passage.movers import Mover
from rpgsim.scenario.edits import PlacePlayer, SetSwitch
from rpgsim.scenario.scenario import Scenario
from tests.draw.overlays.support import drawn, marked, overlaid, whole
from tests.draw.support import pixels
from tests.support.packs import crowd
from tests.support.paths import ENGINE
from tests.support.scenes import BRIDGE, scene

DOOR = (Page(), Page(Condition(switches=(1,)), through=True))


def test_reach_stops_at_a_door_until_it_opens():
    game, painter = scene("P.D.#.", D=DOOR), OverlayPainter()
    assert marked(overlaid(game, "reach", painter=painter)) == "xx...."
    game.edit(SetSwitch(1, True))
    assert marked(overlaid(game, "reach", painter=painter)) == "xxxx.."
    game.edit(PlacePlayer(5, 0))
    assert marked(overlaid(game, "reach", painter=painter)) == ".....x"


def test_safe_spots_lie_behind_a_doormat():
    game = scene("C..M..P", M=Page(priority=Priority.BELOW))
    assert marked(overlaid(game, "safe")) == "....xxx"


def test_a_doormat_is_crossed_out_for_events_only():
    game, painter = scene("PMN.", M=Page(priority=Priority.BELOW), N=Page()), OverlayPainter()
    assert marked(overlaid(game, "edges", painter=painter)) == "..x."
    assert marked(overlaid(game, "edges", painter=painter, mover=Mover.EVENT)) == ".xx."


def test_a_solid_area_has_lines_only_round_it():
    picture = overlaid(scene("P.... .###. .###. .###. ....."), "edges")
    is_line = (picture == theme.CLOSED).all(axis=2)
    assert is_line[32, 32:128].all()
    assert is_line.sum() == is_line[32:128, 32:128].sum()
    assert not is_line[40:120, 40:120].any()


@pytest.mark.parametrize("mover", Mover)
def test_a_line_is_on_exactly_the_closed_edges_that_can_be_walked_up_to(mover):
    project = open_project(ENGINE)
    for map_id in range(1, 8):
        passage = Game(project, Scenario(map=map_id, player=(0, 0))).map.passage
        geometry, codes = passage.geometry, edge_layer(passage, mover).codes
        for y, x in np.ndindex(codes.shape):
            for direction in STRAIGHT:
                there = geometry.neighbour(x, y, direction)
                approachable = geometry.contains(*there) and not codes[there[::-1]] & SOLID
                closed = approachable and not passage.can_cross(x, y, direction, mover)
                assert bool(codes[y, x] & BIT[direction]) == closed


def test_edges_follow_a_bridge_of_tile_events():
    plank = Page(Condition(switches=(1,)), Graphic(tile_id=BRIDGE), priority=Priority.BELOW)
    game, painter = scene("P.B..", B=plank, tiles={"B": (2048, 0, 0)}), OverlayPainter()
    assert overlaid(game, "edges", painter=painter).any()
    game.edit(SetSwitch(1, True))
    assert not overlaid(game, "edges", painter=painter).any()


def test_every_kind_of_event_has_its_own_shape():
    pages = [Page(priority=priority, through=through) for priority in Priority for through in (False, True)]
    pages.append(Page(Condition(switches=(1,))))
    for cell in (2, 12, 32):
        view = View.centred_on(0.5, 0.5, cell, (40, 40))
        shapes = [overlaid(scene("EP", E=page), "events", view=view).max(axis=2) > 100 for page in pages]
        assert not any(np.array_equal(*pair) for pair in combinations(shapes, 2))


def test_regions_terrain_and_flags_mark_their_own_cells():
    game = scene("P%.h", tiles={"h": (1536, 0, 20)})
    game.map.tileset.flags[20] = 0x20
    game.map.data.data[3, 0, 2] = 63 << REGION_SHIFT
    game = Game(game.project)
    assert [marked(overlaid(game, name)) for name in ("terrain", "regions", "flags")] == [
        ".x..",
        "..x.",
        "...x",
    ]


@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.parametrize("width", [17, 22, 40])
def test_the_awake_box_holds_exactly_the_cells_that_the_engine_wakes(width, loops):
    game = scene(" ".join(["." * width] * 13), loop_x=loops)
    for x in range(width):
        game.edit(PlacePlayer(x, 6))
        columns, _ = awake_cells(game.map)
        assert {column % width for column in columns} == {x for x in range(width) if game.map.camera.is_near(x, 6)}


@pytest.mark.parametrize("cell", ZOOM_STEPS)
def test_a_painter_that_has_panned_draws_what_a_new_one_would(cell):
    game, painter = Game(open_project("demo")), OverlayPainter()
    for step in range(4):
        list(game.run(9))
        view = View.centred_on(8 + step * 1.7, 12 - step, cell, (300, 200))
        overlaid(game, *OVERLAYS, view=view, painter=painter)
    assert np.array_equal(overlaid(game, *OVERLAYS, view=view, painter=painter), overlaid(game, *OVERLAYS, view=view))


def test_a_looping_map_looks_the_same_a_lap_away():
    game = scene("C.#%.P ..#...", loop_x=True, loop_y=True)
    game.update()
    view = View(-2.5, -1, 32, (400, 130))
    here = overlaid(game, *OVERLAYS, view=view)
    assert here.any()
    assert np.array_equal(here, overlaid(game, *OVERLAYS, view=replace(view, left=-2.5 + 60, top=-1 - 6)))


def test_nothing_is_drawn_outside_the_view():
    game = scene("C.#. ...P")
    view = View(0, 0, 32, (50, 40))
    picture = drawn(whole(game), lambda surface: OverlayPainter().paint(surface, view, game, OVERLAYS))
    assert picture.any()
    assert picture.sum() == picture[:40, :50].sum()


def test_looking_changes_nothing():
    watched, painter, lines = crowd(), OverlayPainter(), []
    for line in trace(watched):
        lines.append(line)
        overlaid(watched, *OVERLAYS, view=whole(watched, 4), painter=painter)
    assert lines == list(trace(crowd()))


def test_no_two_legend_entries_differ_by_colour_alone():
    for descriptions in (OVERLAYS.values(), [SEARCH_LEGEND]):
        greys = {each.label: pixels(each.swatch(24)).mean(axis=2) for one in descriptions for each in one.legend}
        for (name, one), (other_name, other) in combinations(greys.items(), 2):
            assert np.corrcoef(one.ravel(), other.ravel())[0, 1] < 0.97, (name, other_name)


def test_a_legend_grows_down_rather_than_past_its_width():
    sizes = [draw_legend(OVERLAYS, Mover.BOAT, width).size for width in (900, 400, 150)]
    assert all(width <= most for (width, _), most in zip(sizes, (900, 400, 150), strict=True))
    assert sizes[0][1] < sizes[1][1] < sizes[2][1]
    assert draw_legend([], Mover.PLAYER, 400).height == 0


def test_the_id_of_an_event_on_the_last_row_is_whole():
    def white(drawing):
        return (overlaid(scene(drawing, E=Page(priority=Priority.BELOW)), "events").min(axis=2) > 200).sum()

    assert white("P. .E") == white("PE ..") > 0
