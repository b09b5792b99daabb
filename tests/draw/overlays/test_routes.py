import pytest

from rpgsim.draw.overlays import OverlayPainter
from rpgsim.draw.overlays.first_routes import first_routes
from rpgsim.draw.view import View
from rpgsim.game.chase.pursuit import Pursuit
from rpgsim.scenario.edits import SetChase
from rpgsim.scenario.scenario import Scenario
from tests.draw.overlays.support import marked, overlaid
from tests.support.scenes import again, cells_walked, named, scene

RIVER = "C.~.P ..=.. ..~.."


def test_a_route_shows_the_cells_ahead_and_goes_when_the_chase_turns_stock():
    game, painter = scene("C...#.. .##.#.P .#..... .#####."), OverlayPainter()
    game.update()
    assert marked(overlaid(game, "routes", painter=painter)) == ".xxx... ...x.xx ...xxx. ......."
    list(game.run(40))
    assert marked(overlaid(game, "routes", painter=painter)) == "...x... ...x.xx ...xxx. ......."
    game.edit(SetChase(False))
    assert not overlaid(game, "routes", painter=painter).any()


def test_a_route_crosses_the_seam_instead_of_the_map():
    game = scene("..C...#...P.", loop_x=True)
    game.update()
    assert marked(overlaid(game, "routes")) == "xx........xx"


def test_first_routes_are_those_that_get_walked():
    game = scene(RIVER)
    [(chaser, cells)] = first_routes(game)
    assert chaser is named(game, "C")
    assert game.map.chase.navigator.searches_begun == 0
    assert [game.map.geometry.position(cell) for cell in cells[1:-1]] == cells_walked(game, 200)


@pytest.mark.parametrize(("change", "routes"), [({"give_up": 6}, 1), ({"give_up": 5}, 0), ({"chase": "stock"}, 0)])
def test_first_routes_keep_the_rules(change, routes):
    assert len(list(first_routes(again(scene(RIVER), **change)))) == routes


def test_a_crowd_costs_a_bounded_number_of_cells_a_frame_and_those_in_sight_come_first(monkeypatch):
    rows = ["C" + "." * 78 + "C"] * 60
    game = scene(" ".join([*rows, "." * 40 + "P" + "." * 39]), Scenario(wake="always"))
    list(game.run(2))
    asked, planned_cells = [], Pursuit.planned_cells

    def counted(pursuit, limit):
        asked.append((pursuit, len(cells := planned_cells(pursuit, limit))))
        return cells

    monkeypatch.setattr(Pursuit, "planned_cells", counted)
    painter, view = OverlayPainter(), View(76, 0, 32, (128, 64))
    for _ in range(40):
        overlaid(game, "routes", view=view, painter=painter)
    first = next(event for event in game.map.events.values() if event.pursuit is asked[0][0])
    assert first.x >= 76
    assert first.y <= 2
    assert sum(cells for _, cells in asked) <= 40 * 300
