import pytest
from rpgsim.maps.drawing import Drawing
from rpgsim.maps.tileset import tile_ids

from rpgsim.data.tiles import place_of


def shapes(text):
    return [[place_of(int(tile)).shape for tile in row] for row in Drawing(text).layers()[0]]


def test_a_pond_has_banks_and_a_notch_at_its_inside_corner():
    pond = shapes("""
        . . . . .
        . ~ ~ ~ .
        . ~ ~ ~ .
        . ~ ~ . .
        . . . . .
    """)
    assert [pond[1][1:4], pond[2][1:4], pond[3][1:3]] == [[34, 20, 36], [16, 4, 38], [40, 38]]


def test_a_river_runs_off_the_map_and_into_its_waterfall_without_a_bank():
    river = shapes("""
        . ~ ~ .
        . | | .
    """)
    assert [row[1:3] for row in river] == [[16, 24], [1, 2]]


def test_a_wall_shades_the_cell_on_its_right_from_its_second_row():
    house = Drawing("""
        . . .
        . R .
        . W .
        . . .
    """)
    assert house.layers()[3].tolist() == [[0, 0, 0], [0, 0, 0], [0, 0, 0b0101], [0, 0, 0]]


def test_a_tree_is_placed_by_its_lower_left():
    drawing = Drawing("""
        : :
        :O:
    """)
    assert drawing.layers()[2].ravel().tolist() == tile_ids()["Oak"]


def test_things_may_not_overlap():
    with pytest.raises(ValueError, match="The Rock at 1,0 overlaps"):
        Drawing(":O:k").layers()
