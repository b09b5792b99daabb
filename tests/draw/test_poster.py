import numpy as np
import pytest
from PIL import Image

from rpgsim.data.project import open_project
from rpgsim.draw import theme
from rpgsim.draw.art import Art
from rpgsim.draw.export.poster import Poster
from rpgsim.draw.overlays import draw_legend
from rpgsim.draw.pictures import save_png
from rpgsim.errors import RpgsimError
from rpgsim.passage.movers import Mover
from rpgsim.scenario.scenario import Scenario
from rpgsim.userfiles.guard import PNG
from rpgsim.userfiles.storage import require_writable
from tests.draw.support import pixels


def test_a_legend_wider_than_its_map_is_saved_whole_under_it(tmp_path):
    art, scenario = Art(open_project("demo")), Scenario(map=1)
    save_png(tmp_path / "map.png", Poster(art, ["reach"], scale=5 / 32).draw(scenario))
    with Image.open(tmp_path / "map.png") as image:
        saved = np.asarray(image)
    legend = pixels(draw_legend(["reach"], Mover.PLAYER, 320))
    assert np.array_equal(saved[17 * 5 :], legend)
    assert (saved[: 17 * 5, 25 * 5 :] == theme.PANEL).all()
    assert (saved[: 17 * 5, : 25 * 5] != theme.PANEL).any(axis=2).all()


def test_a_name_that_the_system_refuses_is_a_message(tmp_path):
    with pytest.raises(RpgsimError, match="Can't write"):
        require_writable(tmp_path / ("n" * 300) / "map.png", PNG)
