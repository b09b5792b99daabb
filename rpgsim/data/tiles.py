"""What a tile id and its flags mean."""

from dataclasses import dataclass
from enum import IntEnum

SHEETS = ("A1", "A2", "A3", "A4", "A5", "B", "C", "D", "E")
SHAPES_PER_KIND = 48
PALETTE_COLUMNS = 8
TERRAIN_TAG_SHIFT = 12
REGION_SHIFT = 8
SHEET_IDS = {
    "A1": range(2048, 2816),
    "A2": range(2816, 4352),
    "A3": range(4352, 5888),
    "A4": range(5888, 8192),
    "A5": range(1536, 1664),
    "B": range(256),
    "C": range(256, 512),
    "D": range(512, 768),
    "E": range(768, 1024),
}


class Flag(IntEnum):
    """Bits of a tileset's flags. A direction or vehicle bit means *closed* to it."""

    DOWN = 0x1
    LEFT = 0x2
    RIGHT = 0x4
    UP = 0x8
    ALL_SIDES = 0xF
    STAR = 0x10
    LADDER = 0x20
    BUSH = 0x40
    COUNTER = 0x80
    DAMAGE = 0x100
    BOAT = 0x200
    SHIP = 0x400
    AIRSHIP_LANDING = 0x800


@dataclass(frozen=True, slots=True)
class TilePlace:
    """Where a tile id is on its sheet."""

    sheet: str
    index: int
    """The tile's number on the sheet; for an autotile, its kind."""
    shape: int | None
    """The autotile's shape, or `None` for a plain tile."""

    @property
    def tab(self) -> str:
        return self.sheet[0]


def place_of(tile_id: int) -> TilePlace | None:
    """`None` for an id that means nothing."""
    for sheet, ids in SHEET_IDS.items():
        if tile_id in ids:
            number = tile_id - ids.start
            if tile_id < SHEET_IDS["A1"].start:
                return TilePlace(sheet, number, None)
            return TilePlace(sheet, *divmod(number, SHAPES_PER_KIND))
    return None
