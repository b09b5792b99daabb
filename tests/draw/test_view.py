import pytest
from pygame import Rect

from rpgsim.draw.view import ZOOM_STEPS, View
from tests.draw.support import flat_map

BOUNDED = flat_map(20, 15)
LOOPING = flat_map(20, 15, loop_x=True, loop_y=True)


@pytest.mark.parametrize("cell", ZOOM_STEPS)
def test_a_cell_owns_exactly_its_own_pixels(cell):
    view = View(-7 / 3, 1.37, cell, (4000, 4000))
    x, y = view.to_px(5, 6)
    assert view.cell_at(BOUNDED, (x, y)) == view.cell_at(BOUNDED, (x + cell - 1, y + cell - 1)) == (5, 6)
    assert view.cell_at(BOUNDED, (x - 1, y + cell)) == (4, 7)


def test_only_a_looping_map_goes_on_past_its_edge():
    view = View(-2, 12.5, 10, (100, 50))
    assert view.cell_at(BOUNDED, (0, 49)) is None
    assert view.cell_at(LOOPING, (0, 49)) == (18, 2)
    assert (view.columns(BOUNDED), view.rows(BOUNDED)) == (range(8), range(12, 15))
    assert (view.columns(LOOPING), view.rows(LOOPING)) == (range(-2, 8), range(12, 18))
    assert view.map_area(BOUNDED) == Rect(20, 0, 80, 25)
    assert view.map_area(LOOPING) == Rect(0, 0, 100, 50)


def test_a_short_view_has_the_nearest_repeat():
    assert View(-2, 12, 10, (100, 50)).repeats(LOOPING, 19, 1) == [(-1, 16)]
    assert View(-2, 12, 10, (100, 50)).repeats(BOUNDED, 19, 1) == [(19, 1)]


def test_a_long_view_has_every_repeat():
    assert View(-20, 0, 10, (550, 50)).repeats(LOOPING, 3, 1) == [(-17, 1), (3, 1), (23, 1)]


def test_centring():
    assert View.centred_on(10, 7.5, 32, (800, 600)).to_px(10, 7.5) == (400, 300)
