"""Which thing each tile of a B to E sheet shows: known for the RTP's sheets, and read from the name list of others."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product

from rpgsim.data.tiles import PALETTE_COLUMNS
from rpgsim.draw.stand_ins.pen import BLUE, GLASS, GOLD, IRON, LEAVES, LINEN, RED, STONE, WOOD
from rpgsim.draw.stand_ins.things import KINDS, Thing, kind_named

SheetLayout = dict[int, Thing]
"""By a tile's number on its sheet. A tile that is left out is drawn from its flags alone."""

_TILES = 256
_COLOURS = {
    "blue": BLUE, "gold": GOLD, "green": LEAVES, "ice": GLASS, "iron": IRON, "red": RED, "stone": STONE,
    "white": LINEN, "wood": WOOD,
}  # fmt: skip
_ENTRY = re.compile(r"(?:(\d+)\*)?([a-z]+|-)(?::(\d)x(\d))?(?:/([a-z]+))?")

# The editor's palette in reading order. Each entry takes the first free tile, and each line ends with a whole row.
# "3*bed:1x2/red" is three red beds, each 1 tile across and 2 down. "-" is a tile to draw from its flags.
RTP_SHEETS = {
    "inside_b": """
        - 2*stairs 2*stairs/wood 2*-:1x3 vines:1x3/wood hole 2*descent 2*descent/wood 5*window:1x2 3*hole
        8*window:1x2 2*drawers:1x2 cupboard:1x2 drawers:1x2 cupboard:1x2 3*shelf:1x2 5*shelf:1x2 3*bookcase:1x2
        bed:1x2/red bed:2x2/green bed:1x2 bed:1x2/wood bed:1x2/gold bed:1x2/stone shelf:1x2
        table table/stone table/white 2*table/blue piano:3x2 stool stool/red stool 2*table/blue
        hearth sink 2*table/stone drawers piano:3x2/wood 2*shelf bookcase 2*shelf
        hearth:3x2 3*hearth:1x2 2*banner:1x2 curtain:1x2/white 3*curtain:1x2 4*curtain:1x2/stone
        clock:1x2 mirror:1x2 2*paper 2*painting:2x1 2*plaque/stone 4*painting
        chair:1x2/wood chair:1x2/stone chair:3x2 chair:3x2/blue 3*weapon 5*doorway
        3*pot table 2*pillar:1x2 pillar:1x2/wood rubble 3*barrel stool rubble 3*barrel crate 2*pillar pillar/wood logs
        4*crate 4*crack:1x2 4*crate 2*crate sack crate 4*bars:1x2 3*sack crate
    """,
    "inside_c": """
        8*cup 4*bottle/red 4*cup/ice 4*bottle/wood 4*cup/gold cup 4*bottle/red 3*bottle/wood 8*dish 8*dish/red
        4*dish/gold 4*dish/white 4*book 4*book/white 8*book/wood 8*paper 4*paper 4*plant 8*casket
        3*sack 5*bottle/blue 4*dish/wood 3*rug bottle/ice 6*toy 2*casket/red 2*weapon 2*trinket/wood 4*trinket
        8*weapon trinket/stone flowers 2*weapon 2*clothes 2*clothes/red 4*weapon 2*table/iron barrel rubble/iron
        3*clothes/stone 3*clothes/green 2*clothes/red 4*clothes/stone 4*clothes
        statue:1x2/gold 4*statue:1x2 table/stone 2*crate:1x2 rubble
        table:3x2/white table:1x2/red 4*pillar:1x3 2*mound/gold 2*mound/stone
        2*grave:1x2 statue:1x2 statue:2x2 grave:3x2 8*railing
        2*banister:1x3 2*banister:1x3/white 2*banister:1x3/stone 2*banister:1x3/gold
    """,
    "outside_b": """
        - 15*plaque 4*bridge 2*bridge/stone 2*bridge 4*beams 4*beams/stone
        8*window 3*window window:1x2 4*window 7*window 8*window
        drum 2*drum/iron 5*doorway drum 2*sign well rubble barrel grave/wood grave pot 2*barrel 2*well 2*railing vines
        4*grass stump conifer:1x2 conifer rock flowers/white flowers/blue flowers/red flowers/gold logs bush rock/wood
        statue/gold hole logs rubble 4*grass tree:2x2 thicket:2x2 8*crate
        2*conifer:2x2/white statue/white pot barrel crate drum/white 2*railing vines
        drum 2*sign well rubble barrel 2*grave
        4*grass/white stump conifer:1x2/white conifer/white rock/white statue/white hole logs rubble logs bush/white
            rock/white
        snag:1x2 snag 2*flowers/red tree:1x2 tree bush grass/wood snag flowers/red stump bush 2*grass
        mound mound/white flowers 2*grass/gold 3*flowers
        vines:1x2 vines:1x2/wood vines:1x2 grass 4*crack:1x2 grass
        tent:3x3 lamp:1x3 2*stairs 2*stairs/wood 2*descent 2*descent/wood 2*-:1x3 vines:1x3/wood vines:1x3
            tent:3x3/white lamp:1x3 4*hole
    """,
    "outside_c": """
        5*pillar:1x2 2*pillar:1x2/wood pillar:1x2/iron 5*pillar 2*pillar/wood pillar/iron 2*bones 3*rubble logs 2*rubble
        2*banner:1x2 2*banner:1x2/blue 2*banner:1x2/green 2*banner:1x2/wood
        2*grave:1x2 2*grave:3x2 2*grave:1x2 2*grave:3x2
        4*statue:1x2 table/stone statue:2x2 statue:1x2/gold rubble 4*statue:1x2 table/stone statue:2x2 statue:1x2/ice
            rubble
        2*window:1x2/iron window/iron mound mound:2x2 2*doorway:1x2 window/iron mound/white
        roof:3x3 roof:2x2 roof:3x3/white roof:2x2/white roof:3x3/blue roof:3x3/gold roof:2x2/blue
        tower:2x5 2*peak roof:2x2/gold tower:2x5/wood 2*peak peak:2x2/red 2*roof/gold tower:2x5/iron
            rampart:2x1 tower:2x5/white peak:2x2/white tower:2x5/wood rampart:2x3 rampart:2x2
    """,
    "dungeon_b": """
        - vines 2*stairs 2*-:1x3 vines:1x3/wood vines:1x3 2*vines 2*descent crack hole 2*stairs/wood
        crack hole 2*descent/wood 4*hole 4*bridge 2*bridge/stone 2*bridge 4*beams 4*beams/stone
        rubble/wood rubble rubble/red rubble/ice grass rubble/blue 2*rubble/red
        rock/wood rock rock/red rock/ice rock/green crystal rock/red crystal/blue
        rock:1x2/wood rock:1x2 rock:1x2/red rock:1x2/ice rock:1x2/green crystal:1x2 rock:1x2/red crystal:1x2/blue
        4*pillar:1x2 pillar:1x2/ice 2*pillar:1x2/wood pillar:1x2 4*pillar pillar/ice 2*pillar/wood pillar
        3*rubble logs rubble logs 2*railing 8*beams:1x2
        8*doorway:1x2 crack/white 2*plaque/stone 5*doorway
        vines:1x2 vines:1x2/wood vines:1x2 grass 4*crack:1x2 grass 2*grave:1x2 2*grave:3x2
        3*statue:1x2 table/stone statue:1x2/gold statue:1x2 statue:2x2 rubble
        mound:2x2/wood mound:2x2/stone mound:2x2/gold mound:2x2/white
        mound/wood mound/stone 2*mound/gold 3*crate pot mound/gold 3*mound/white 2*crate 2*pot
        2*weapon trinket/wood mound/gold 2*crate 2*barrel 3*bones table 4*bars:1x2 3*bones stool
    """,
    "dungeon_c": """
        2*pillar:1x3 pillar:1x3/wood 2*pillar:1x3/ice 2*pillar:1x3/wood pillar:1x3/iron
        2*pillar:1x3 pillar:1x3/wood 2*pillar:1x3/ice 2*pillar:1x3/wood 3*block 8*block
        beams:3x1/stone beams:3x1 2*pillar:1x2 3*pillar:1x2 3*pillar:1x2/wood coffin:2x1
        2*sigil:3x3 2*coffin:1x2 coffin:2x1 24*track
        painting:1x2/stone 2*paper:1x2 painting:3x2/stone 2*bed:1x2/red
        5*window:1x2 table bed:1x2 bed:1x2/gold stool 8*window:1x2
        2*drawers:1x2 cupboard:1x2 drawers:1x2 cupboard:1x2 3*shelf:1x2 5*shelf:1x2 3*bookcase:1x2
        curtain:1x2/white 3*curtain:1x2 4*curtain:1x2/stone
        clock:1x2 mirror:1x2 clock:1x2 mirror:1x2 2*crate 2*banner:1x2 2*crate
        chair:1x2/wood chair:1x2/stone chair:3x2 chair:3x2/blue
    """,
    "world_b": """
        - sign 2*bridge 3*well vines tent tent/white peak/gold tree tree/white mound mound/white vines 8*doorway
        hole rubble peak:2x2 peak:2x2/wood peak:2x2/white peak:2x1/red peak:2x2/wood peak:2x2 peak:2x2/wood
            peak:2x2/white
        house:2x1 house:2x1/blue house:2x1/wood 4*house 2*house/wood 4*house/gold
        4*house/white 2*house/gold tent house/gold 8*house/white
        2*castle:2x2 house:2x2/blue house:2x2 8*bridge/stone 6*tower:1x2 4*house/stone
        2*castle:2x2 2*castle:2x2/wood 4*castle:2x2 4*castle:2x2/white
        castle:3x3 2*castle:2x2/iron 7*house/iron
        8*rampart rampart doorway 21*rampart tower
        4*mound:2x1/green 2*mound:2x1/green 2*mound:2x1/white 4*mound:2x1/white
    """,
}


def layout_of(sheet_name: str, tile_names: Sequence[str]) -> SheetLayout:
    """A sheet such as "Inside_B_dark" is taken for a recolouring of the RTP's, unless it has a name list."""
    name = sheet_name.lower()
    if name in RTP_SHEETS or not any(tile_names):
        return next((_rtp_layout(known) for known in RTP_SHEETS if re.match(f"{known}(?![a-z])", name)), {})
    return _named_layout(tile_names[:_TILES])


@cache
def _rtp_layout(name: str) -> SheetLayout:
    layout: SheetLayout = {}
    taken: set[int] = set()
    free = (tile for tile in range(_TILES) if tile not in taken)
    for count, kind_name, across, down, colour in _ENTRY.findall(RTP_SHEETS[name]):
        size, kind = (int(across or 1), int(down or 1)), KINDS.get(kind_name)
        for _ in range(int(count or 1)):
            parts = _parts(next(free), size)
            taken.update(parts)
            if kind:
                tint = _COLOURS[colour] if colour else kind.colour
                layout.update({tile: Thing(kind, tint, size, part) for tile, part in parts.items()})
    return layout


def _named_layout(names: Sequence[str]) -> SheetLayout:
    layout: SheetLayout = {}
    kinds = {name: kind_named(name) for name in set(names)}
    for first, name in enumerate(names):
        kind = kinds[name]
        if kind is None or first in layout:
            continue
        across, down = kind.most
        across = min(across, PALETTE_COLUMNS - first % PALETTE_COLUMNS)
        # The largest block of this name. A row alone is more often several things than one wide one.
        for size in (*product(range(across, 0, -1), range(down, 1, -1)), (1, 1)):
            parts = _parts(first, size)
            if all(tile < len(names) and names[tile] == name and tile not in layout for tile in parts):
                layout.update({tile: Thing(kind, kind.colour, size, part) for tile, part in parts.items()})
                break
    return layout


def _parts(first: int, size: tuple[int, int]) -> dict[int, tuple[int, int]]:
    """The column and row within a thing of each of its tiles."""
    return {first + row * PALETTE_COLUMNS + column: (column, row) for column, row in product(*map(range, size))}
