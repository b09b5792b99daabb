from rpgsim.draw.overlays import OverlayPainter
from rpgsim.scenario.edits import SetChase
from tests.draw.overlays.support import marked, overlaid
from tests.support.guards import guard
from tests.support.scenes import play, scene


def lit(game, painter):
    return marked(overlaid(game, "sight", painter=painter).astype(int) * 2)  # It is only a tint.


def test_it_marks_the_seen_cells_and_follows_the_guard():
    game, painter = scene("..... .G.#P .....", G=guard("<sight: 2>")), OverlayPainter()
    assert lit(game, painter) == "..xx. .xx.. ..xx."
    game.map.events[1].set_direction(4)
    play(game, 1)
    assert lit(game, painter) == "x.... xx... x...."
    game.edit(SetChase(astar=False))
    assert not overlaid(game, "sight", painter=painter).any()
