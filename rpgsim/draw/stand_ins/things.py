"""The kinds of thing that a tile can show, and the words that name them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from rpgsim.draw.pictures import TILE, Colour, cut
from rpgsim.draw.stand_ins import furniture, scenery
from rpgsim.draw.stand_ins.pen import BLUE, DARK, GLASS, GOLD, IRON, LEAVES, LINEN, RED, STONE, WOOD, Pen

_CLAY, _STRAW = (186, 124, 92), (214, 190, 134)


class Kind(NamedTuple):
    """A kind of thing, such as a bed."""

    paint: Callable[[Pen, Colour], None]
    colour: Colour
    words: str = ""
    """What a name list may call it, besides the name of its drawing."""
    most: tuple[int, int] = (1, 1)
    """How many tiles of one name, across and down, a name list joins into one thing."""
    is_flat: bool = False
    """Whether it looks like something to walk on or through."""


class Thing(NamedTuple):
    """One tile of a thing that is `size` tiles across and down."""

    kind: Kind
    colour: Colour
    size: tuple[int, int] = (1, 1)
    part: tuple[int, int] = (0, 0)

    def picture(self) -> Surface:
        column, row = self.part
        return cut(_whole(self.kind, self.colour, self.size), column * TILE, row * TILE)


_TALL, _LARGE = (1, 2), (2, 2)
KINDS = {kind.paint.__name__: kind for kind in (
    Kind(furniture.bed, BLUE, "", _TALL),
    Kind(furniture.table, WOOD, "desk counter dresser altar dais"),
    Kind(furniture.stool, WOOD, "bench"),
    Kind(furniture.chair, RED, "throne sofa couch", _TALL),
    Kind(furniture.cupboard, WOOD, "cabinet closet wardrobe locker refrigerator fridge", _TALL),
    Kind(furniture.drawers, WOOD, "chest", _TALL),
    Kind(furniture.bookcase, WOOD, "bookshelf", _TALL),
    Kind(furniture.shelf, WOOD, "shelves rack", _TALL),
    Kind(furniture.piano, IRON, "organ", (3, 2)),
    Kind(furniture.sink, STONE, "bath toilet"),
    Kind(furniture.hearth, STONE, "fireplace oven stove furnace", _TALL),
    Kind(furniture.clock, WOOD, "", _TALL),
    Kind(furniture.mirror, GOLD, "", _TALL),
    Kind(furniture.window, WOOD, "", _TALL),
    Kind(furniture.curtain, RED, "", _TALL),
    Kind(furniture.banner, RED, "tapestry flag", _TALL),
    Kind(furniture.painting, GOLD, "portrait picture mural"),
    Kind(furniture.paper, LINEN, "notice note letter map scroll poster"),
    Kind(furniture.book, RED),
    Kind(furniture.cup, LINEN, "mug glass teapot"),
    Kind(furniture.bottle, LEAVES, "potion"),
    Kind(furniture.dish, _CLAY, "dishes plate bowl meal cake basket"),
    Kind(furniture.weapon, STONE, "sword axe spear shield shovel"),
    Kind(furniture.clothes, BLUE, "clothing dress robe armor"),
    Kind(furniture.toy, _CLAY, "doll"),
    Kind(furniture.casket, GOLD, "case gift"),
    Kind(furniture.barrel, WOOD, "tub bucket basin"),
    Kind(furniture.pot, _CLAY, "vase jar urn"),
    Kind(furniture.sack, _STRAW, "bag"),
    Kind(furniture.crate, WOOD, "box boxes"),
    Kind(furniture.coffin, _CLAY, "", _TALL),
    Kind(furniture.rug, RED, "carpet mat", is_flat=True),
    Kind(furniture.stairs, STONE, "staircase", is_flat=True),
    Kind(furniture.descent, STONE, is_flat=True),
    Kind(furniture.doorway, STONE, "door entrance exit cave", _TALL, is_flat=True),
    Kind(furniture.bars, IRON, "gate", _TALL),
    Kind(furniture.railing, WOOD, "fence barricade"),
    Kind(furniture.banister, WOOD, "", (1, 3)),
    Kind(furniture.block, STONE),
    Kind(furniture.drum, STONE, "chimney bollard"),
    Kind(furniture.trinket, RED),
    Kind(scenery.tree, LEAVES, "", _LARGE),
    Kind(scenery.thicket, LEAVES, "forest hedge"),
    Kind(scenery.conifer, LEAVES, "pine", _TALL),
    Kind(scenery.snag, WOOD),
    Kind(scenery.bush, LEAVES, "shrub cactus"),
    Kind(scenery.plant, LEAVES, "planter"),
    Kind(scenery.grass, LEAVES, "weed crop fern moss", is_flat=True),
    Kind(scenery.flowers, (240, 170, 190), "mushroom", is_flat=True),
    Kind(scenery.vines, LEAVES, "ivy rope", is_flat=True),
    Kind(scenery.stump, WOOD),
    Kind(scenery.logs, WOOD, "firewood"),
    Kind(scenery.rock, STONE, "boulder", _TALL),
    Kind(scenery.rubble, STONE, "gravel debris", is_flat=True),
    Kind(scenery.mound, _STRAW, "hay", _LARGE),
    Kind(scenery.peak, STONE, "mountain volcano", _LARGE),
    Kind(scenery.crystal, GLASS, "", _TALL),
    Kind(scenery.bones, LINEN, "skull skeleton", is_flat=True),
    Kind(scenery.crack, DARK, "fissure web", is_flat=True),
    Kind(scenery.hole, _CLAY, "pit", is_flat=True),
    Kind(scenery.well, STONE, "fountain pond"),
    Kind(scenery.sign, WOOD, "signpost"),
    Kind(scenery.plaque, WOOD, "tablet"),
    Kind(scenery.grave, STONE, "monument tombstone", _TALL),
    Kind(scenery.pillar, STONE, "column", (1, 3)),
    Kind(scenery.statue, STONE, "scarecrow", _TALL),
    Kind(scenery.lamp, IRON, "streetlight lantern", (1, 3)),
    Kind(scenery.bridge, WOOD, "pier", is_flat=True),
    Kind(scenery.beams, WOOD, "spar bracing"),
    Kind(scenery.track, WOOD, "rail", is_flat=True),
    Kind(scenery.sigil, LINEN, "hexagram", (3, 3), is_flat=True),
    Kind(scenery.tent, _STRAW, "", (3, 3)),
    Kind(scenery.roof, RED),
    # On an overworld, the party walks onto these to enter them.
    Kind(scenery.house, RED, "town village", is_flat=True),
    Kind(scenery.castle, STONE, "fort", _LARGE, is_flat=True),
    Kind(scenery.rampart, STONE),
    Kind(scenery.tower, STONE, "", (2, 3)),
)}  # fmt: skip
_BY_WORD = {word.removesuffix("s"): kind for name, kind in KINDS.items() for word in (name, *kind.words.split())}


def kind_named(tile_name: str) -> Kind | None:
    """By the last known word before any aside, so "Bottle Shelf (Ruins)" is a shelf and "Crate with Swords" a crate."""
    words = re.findall("[a-z]+", re.split(r"\(| with ", tile_name.lower())[0])
    return next(filter(None, (_BY_WORD.get(word.removesuffix("s")) for word in reversed(words))), None)


@lru_cache(maxsize=64)
def _whole(kind: Kind, colour: Colour, size: tuple[int, int]) -> Surface:
    pen = Pen(size[0] * TILE, size[1] * TILE)
    kind.paint(pen, colour)
    return pen.picture
