"""The colours of stand-in tiles.

Flags decide what a stand-in shows. A sheet's name only picks its theme, laid out as the RTP's sheet of that
name is, so that snow is white and a house has floorboards. Open ground is light and flat, closed ground
darker and outlined.
"""

import re
from dataclasses import dataclass, replace
from functools import cache

from rpgsim.draw.pictures import Colour
from rpgsim.draw.stand_ins import textures
from rpgsim.draw.stand_ins.textures import Material

MEADOW = Material((134, 184, 104), textures.grass)
LUSH = Material((112, 166, 94), textures.grass)
HEATH = Material((164, 178, 104), textures.grass)
DIRT = Material((190, 160, 116), textures.grain)
CLAY = Material((172, 138, 104), textures.grain)
SAND = Material((226, 206, 150), textures.grain)
DUNE = Material((212, 186, 130), textures.grain)
SNOW = Material((228, 235, 242), textures.grain)
ICE = Material((184, 214, 230), textures.grain)
GRAVEL = Material((160, 154, 146), textures.grain)
SHALE = Material((146, 138, 130), textures.grain)
CRYSTAL = Material((146, 166, 190), textures.grain)
EMBERS = Material((176, 126, 108), textures.grain)
DUSK = Material((156, 138, 170), textures.grain)
STREET = Material((186, 182, 172), textures.cobbles)
WARM_STREET = Material((204, 186, 158), textures.cobbles)
COLD_STREET = Material((190, 200, 210), textures.cobbles)
FLAGSTONES = Material((176, 178, 180), textures.paving)
MARBLE = Material((212, 208, 198), textures.paving)
PINE = Material((206, 168, 118), textures.planks)
OAK = Material((180, 138, 98), textures.planks)
RED_RUG = Material((188, 100, 94), textures.weave)
BLUE_RUG = Material((122, 140, 184), textures.weave)
GREEN_RUG = Material((118, 164, 134), textures.weave)
STRAW = Material((210, 194, 126), textures.weave)

SEA = Material((72, 138, 204), textures.waves)
DEEP_SEA = Material((50, 106, 178), textures.waves)
SHALLOWS = Material((128, 196, 214), textures.waves)
SWAMP = Material((146, 100, 172), textures.waves)
LAVA = Material((222, 100, 48), textures.waves)

ROOFS: tuple[Colour, ...] = (
    (176, 84, 68), (84, 110, 156), (86, 132, 104), (190, 122, 66),
    (128, 94, 140), (140, 100, 76), (164, 138, 76), (104, 116, 128),
)  # fmt: skip
HOUSE_WALLS = (
    Material((200, 186, 158), textures.bricks),
    Material((158, 156, 152), textures.bricks),
    Material((176, 160, 134), textures.bricks),
    Material((140, 146, 158), textures.bricks),
    Material((170, 112, 92), textures.bricks),
    Material((182, 176, 166), textures.bricks),
    Material((178, 146, 106), textures.boards),
    Material((150, 112, 78), textures.boards),
)
_MASONRY = (
    Material((132, 132, 138), textures.bricks),
    Material((152, 102, 86), textures.bricks),
    Material((146, 134, 114), textures.bricks),
    Material((114, 126, 144), textures.bricks),
    Material((120, 134, 122), textures.bricks),
    Material((160, 156, 150), textures.bricks),
    Material((126, 118, 106), textures.bricks),
    Material((116, 102, 132), textures.bricks),
)
_PANELLING = tuple(Material(colour, textures.boards) for colour in (
    (142, 104, 72), (124, 92, 66), (156, 120, 84), (150, 136, 116),
    (140, 112, 108), (120, 130, 140), (152, 146, 134), (126, 134, 116),
))  # fmt: skip
CLIFFS = tuple(Material(colour, textures.rock) for colour in (
    (126, 100, 76), (116, 110, 104), (140, 98, 76), (112, 138, 160),
    (84, 116, 78), (98, 112, 146), (136, 92, 92), (104, 88, 120),
))  # fmt: skip


@dataclass(frozen=True, slots=True)
class Theme:
    """The materials for one family of sheets, by their places on the sheet."""

    grounds: tuple[tuple[Material, ...], ...]
    """The left half of A2, by row and column."""
    floors: tuple[Material, ...]
    """A5, by row."""
    walls: tuple[tuple[Material, ...], ...]
    """The faces of A4, by pair of rows and by column."""
    ledges: dict[int, Material]
    """The A4 kinds that are high ground, not the tops of walls."""
    shore: Colour
    props: tuple[Colour, ...]
    clutter: tuple[str, ...] = ("block", "drum")
    """The kinds of thing for closed tiles of which nothing else is known, taken in step with `props`."""
    ground_row: int | None = 2
    """The row of A5 that repeats the first column of A2."""
    lava_kind: int | None = None
    is_overworld: bool = False
    """Whether a cell is a landscape: a bush is then a forest, and closed ground a mountain."""


OUTDOORS = Theme(
    grounds=(
        (MEADOW, DIRT, WARM_STREET, STREET),
        (CLAY, LUSH, WARM_STREET, COLD_STREET),
        (SAND, HEATH, STREET, FLAGSTONES),
        (SNOW, DIRT, COLD_STREET, RED_RUG),
    ),
    floors=(
        OAK, PINE, MEADOW, DIRT, STREET, SAND, FLAGSTONES, MARBLE,
        WARM_STREET, CLAY, CLAY, LUSH, HEATH, HEATH, LUSH, LUSH,
    ),
    walls=(_MASONRY, _MASONRY[::-1], (*CLIFFS[:4], _MASONRY[0], CLIFFS[4], CLIFFS[3], _MASONRY[7])),
    ledges={32: MEADOW, 33: CLAY, 34: SAND, 35: SNOW, 36: STREET},
    shore=(218, 200, 148),
    props=((92, 134, 84), (146, 116, 84), (136, 138, 140), (108, 142, 88)),
)  # fmt: skip
WILDS = replace(OUTDOORS, floors=(MEADOW, MEADOW, HEATH, HEATH, DIRT, DIRT, DUNE, DUNE), ground_row=None)
"""For a sheet of unknown layout, where earth and grass are less often wrong than planks and paving."""
OVERWORLD = replace(
    OUTDOORS,
    grounds=(
        (MEADOW, LUSH, HEATH, LUSH),
        (DIRT, CLAY, CLAY, DIRT),
        (SAND, DUNE, GRAVEL, EMBERS),
        (SNOW, ICE, SNOW, ICE),
    ),
    props=((176, 110, 88), (146, 116, 84), (136, 138, 140), (120, 128, 160)),
    lava_kind=6,
    is_overworld=True,
)
INDOORS = Theme(
    grounds=(
        (PINE, STREET, RED_RUG, STRAW),
        (OAK, FLAGSTONES, GREEN_RUG, BLUE_RUG),
        (WARM_STREET, MARBLE, RED_RUG, GREEN_RUG),
        (COLD_STREET, FLAGSTONES, BLUE_RUG, RED_RUG),
    ),
    floors=(OAK, OAK, PINE, OAK, FLAGSTONES, STREET, MARBLE, STREET, PINE, WARM_STREET, RED_RUG, STREET),
    walls=(_MASONRY, _PANELLING, _PANELLING[::-1]),
    ledges={},
    shore=(170, 170, 166),
    props=((146, 104, 70), (122, 92, 72), (160, 122, 80), (118, 124, 138)),
)
UNDERGROUND = Theme(
    grounds=(
        (DIRT, HEATH, CLAY, LUSH),
        (GRAVEL, CRYSTAL, SHALE, DUSK),
        (EMBERS, CLAY, GRAVEL, RED_RUG),
        (ICE, DUSK, CRYSTAL, BLUE_RUG),
    ),
    floors=(OAK, OAK, GRAVEL, CLAY, FLAGSTONES, STREET, WARM_STREET, COLD_STREET, MARBLE, STREET),
    walls=(CLIFFS, _MASONRY, (*_MASONRY[2:6], *CLIFFS[:4])),
    ledges={36: DIRT, 37: GRAVEL, 38: EMBERS, 39: ICE},
    shore=(132, 120, 106),
    props=((124, 120, 118), (132, 108, 86), (108, 116, 132)),
    clutter=("rock", "block", "drum"),
    lava_kind=4,
)

_BY_NAME = (
    ("world", OVERWORLD),
    ("inside|interior|indoor", INDOORS),
    ("dungeon|cave", UNDERGROUND),
    ("outside|exterior|town|city", OUTDOORS),
    ("forest|wood|wild|nature|tree", replace(WILDS, clutter=("bush", "drum", "rock", "bush"))),
)


@cache
def theme_of(sheet_name: str) -> Theme:
    return next((theme for words, theme in _BY_NAME if re.search(words, sheet_name, re.IGNORECASE)), WILDS)
