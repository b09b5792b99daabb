import numpy as np
import pytest

from rpgsim.analysis.steps.search_replay import SearchReplay
from rpgsim.draw import theme
from rpgsim.draw.overlays.search import SearchPainter
from rpgsim.passage.movers import Mover
from tests.draw.overlays.support import drawn, whole
from tests.support.scenes import scene

GAME = scene("P..#.... .#.#.##. .#...#.. .####.#. ........", loop_x=True)


def replay_of(**options):
    return SearchReplay.between(GAME, (0, 0), (4, 2), Mover.PLAYER, **options)


def painted(painter, replay, cell):
    view = whole(GAME, cell)
    return drawn(view, lambda surface: painter.paint(surface, view, GAME.map.data, replay))


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("cell", [4, 16, 32, 64])
def test_stepping_either_way_draws_what_a_new_painter_would(cell, diagonal):
    replay, painter = replay_of(diagonal=diagonal, dijkstra=True), SearchPainter()
    for step in (0, 1, 2, 3, 9, 10, 9, replay.total, 4, 0):
        replay.go_to(step)
        assert np.array_equal(painted(painter, replay, cell), painted(SearchPainter(), replay, cell))


def test_exactly_the_seen_cells_get_a_card():
    replay = replay_of()
    replay.go_to(5)
    has_card = painted(SearchPainter(), replay, 64)[32::64, 12::64].any(axis=2)
    assert np.array_equal(has_card, np.logical_or(*replay.masks()))


@pytest.mark.parametrize("cell", [16, 64])
def test_the_route_shows_only_at_the_end(cell):
    replay, painter = replay_of(), SearchPainter()
    for step in (replay.total - 1, replay.total):
        replay.go_to(step)
        assert (painted(painter, replay, cell) == theme.ROUTE).all(axis=2).any() == replay.finished
