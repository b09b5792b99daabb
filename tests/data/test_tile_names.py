import pytest

from rpgsim.data.project import open_project
from rpgsim.data.tile_names import label_tile
from tests.data.support import put


@pytest.mark.parametrize(
    ("tile_id", "label"),
    [
        (0, "'Blank' (tab B, row 1, column 1)"),
        (1, "the tile at tab B, row 1, column 2"),
        (17, "'Fence' (tab B, row 3, column 2)"),
        (255, "the tile at tab B, row 32, column 8"),
        (768, "the tile at tab E, row 1, column 1"),
        (2048 + 47, "the tile at tab A, row 1, column 1"),
        (2816 + 48 + 5, "'Meadow' (tab A, row 3, column 2)"),
        # The tileset has no A3, so A4 follows the six rows of A1 and A2.
        (5888, "the tile at tab A, row 7, column 1"),
        (1536 + 9, "the tile at tab A, row 14, column 2"),
        (1100, "tile 1100"),
    ],
)
def test_tiles_are_named_as_the_editor_shows_them(root, tile_id, label):
    put(root / "Graphics/Tilesets/town.TXT", ("Blank|空白" + "\r\n" * 17 + "Fence|柵\r\n").encode("utf-8-sig"))
    put(root / "Graphics/Tilesets/Grass.txt", b"Grass\nMeadow")
    project = open_project(root)
    assert str(label_tile(project, project.tileset(1), tile_id)) == label


def test_an_odd_or_unreadable_list_of_names_misnames_nothing(root):
    put(root / "Graphics/Tilesets/Town.txt", "Blank\u2028\f|空白\nFence".encode())
    (root / "Graphics/Tilesets/Grass.txt").mkdir()
    project = open_project(root)
    assert [label_tile(project, project.tileset(1), tile_id).name for tile_id in (1, 2816)] == ["Fence", ""]
