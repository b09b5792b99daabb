"""What to draw for a tile whose sheet is missing, judging by its id, its flags and the thing that it shows."""

from pygame import BLEND_RGBA_MULT, Surface

from rpgsim.data.tiles import PALETTE_COLUMNS, Flag, TilePlace
from rpgsim.draw.map.autotiles import Layout, Outline, block_of, outline_of
from rpgsim.draw.pictures import TILE, Colour, blank, flattened
from rpgsim.draw.stand_ins import props, textures, themes
from rpgsim.draw.stand_ins.pen import LEAVES, WOOD
from rpgsim.draw.stand_ins.textures import BLACK, Material, Ramp, edge, fill, inset, shade
from rpgsim.draw.stand_ins.themes import Theme, theme_of
from rpgsim.draw.stand_ins.things import KINDS, Thing
from rpgsim.draw.theme import WHITE

_SIDES = {"L": Flag.LEFT, "T": Flag.UP, "R": Flag.RIGHT, "B": Flag.DOWN}
_MARKED = Flag.LADDER | Flag.BUSH | Flag.COUNTER | Flag.DAMAGE
_SOFT_EDGE: Ramp = ((BLACK, 34), (BLACK, 14))
_HARD_EDGE: Ramp = ((BLACK, 150), (WHITE, 40))
_FOOT_OF_WALL: Ramp = tuple((BLACK, alpha) for alpha in (150, 80, 60, 45, 30, 20, 10))
_STAR_OPACITY, _OPEN_OPACITY = 205, 160
_VOID = Material((34, 32, 40), textures.smooth)


def stand_in_tile(
    sheet_name: str, place: TilePlace, flags: int, phase: int, thing: Thing | None, on_solid: bool
) -> Surface:
    theme = theme_of(sheet_name)
    if place.shape is None:
        if place.sheet == "A5" and not flags & Flag.STAR:
            return _floor(theme, place.index, flags)
        return _thing(thing, flags, on_solid) if thing else _decoration(theme, place.index, flags, on_solid)
    layout = block_of(place.sheet, place.index).layout
    outline = outline_of(layout, place.shape)
    if outline is None:
        return blank()
    match place.sheet:
        case "A1":
            return _water(theme, place.index, outline, flags, phase, falls=layout is Layout.FALL)
        case "A2":
            return _ground(theme, place.index, outline, flags)
        case "A3":
            return flattened(_building(place.index, outline), *_marks(flags))
        case _:
            return flattened(_wall(theme, place.index, outline, layout), *_marks(flags))


def _is_closed(flags: int) -> bool:
    return flags & Flag.ALL_SIDES == Flag.ALL_SIDES


def _marks(flags: int) -> list[Surface]:
    """What shows a tile's special flags, and the closed sides of one that is not closed all round."""
    drawings = (
        (Flag.DAMAGE, props.spikes),
        (Flag.BUSH, props.tall_grass),
        (Flag.COUNTER, props.counter),
        (Flag.LADDER, props.ladder),
    )
    marks = [drawing() for flag, drawing in drawings if flags & flag]
    if flags & Flag.ALL_SIDES and not _is_closed(flags):
        marks.append(props.rails("".join(side for side, flag in _SIDES.items() if flags & flag)))
    return marks


def _water(theme: Theme, kind: int, outline: Outline, flags: int, phase: int, falls: bool) -> Surface:
    closed = _is_closed(flags)
    if kind in (2, 3):
        return props.boulders() if closed else props.sprinkle(LEAVES, kind)
    if flags & Flag.DAMAGE:
        water = themes.SWAMP
    elif kind - falls == theme.lava_kind:
        water = themes.LAVA
    else:
        water = themes.SHALLOWS if not closed else themes.DEEP_SEA if kind == 1 else themes.SEA
    surface = fill(water, (2 * phase, 0))
    marks = _marks(flags & ~Flag.BUSH)
    if falls and theme.is_overworld:
        # Overworld sheets keep rocks and whirlpools where others have waterfalls.
        return flattened(surface, *([props.boulders()] if closed else marks))
    if falls:
        curtain = fill(Material(water.colour, textures.streaks), (0, phase * TILE // 3))
        return flattened(curtain, edge(outline, ((BLACK, 110), (WHITE, 120))), *marks)
    if kind == 1:
        # Deep water lies on the sea, whose shore shows round it.
        return flattened(inset(surface, outline, 7, 16), *marks)
    bank = ((theme.shore, 255),) * 2 + ((shade(theme.shore, -0.25), 255),)
    foam = ((WHITE, 170),) + ((WHITE, 100),) * phase + ((WHITE, 50), (WHITE, 30), (WHITE, 15))
    return flattened(surface, edge(outline, bank + foam, 10), *marks)


def _ground(theme: Theme, kind: int, outline: Outline, flags: int) -> Surface:
    """The left half of A2 is the ground itself. The right half lies on it."""
    row, column = divmod(kind, PALETTE_COLUMNS)
    if flags & Flag.COUNTER:
        return _table(outline)
    if column < 4:
        ground = theme.grounds[row][column]
        if not _is_closed(flags):
            # The first column is what the others are painted on, so only they are outlined.
            return flattened(fill(ground), edge(outline, _SOFT_EDGE if column else (), 6), *_marks(flags))
        if theme.is_overworld:
            return flattened(fill(ground), props.mountain(shade(ground.colour, -0.2)))
        return flattened(fill(_rock(ground.colour, -0.42)), edge(outline, _HARD_EDGE))
    if _is_closed(flags):
        if theme.is_overworld and column != 5:
            return props.mountain(((146, 134, 118), (150, 124, 100), (186, 152, 104), (160, 170, 186))[row])
        if column == 6:
            return props.fence(outline.borders)
        rim = ((BLACK, 0),) + (((96, 84, 76), 255),) * 2 + (((62, 54, 54), 255),) * 2
        return flattened(inset(fill(_VOID), outline, 1, 6), edge(outline, rim, 6))
    if flags & Flag.DAMAGE:
        return inset(flattened(fill(themes.SWAMP), props.spikes()), outline, 1, 8)
    if flags & Flag.BUSH and theme.is_overworld:
        leaves = (LEAVES, (132, 126, 78), (92, 148, 76), (150, 184, 176))[row]
        return props.forest(shade(leaves, -0.18 * (column - 4)))
    if marks := _marks(flags):
        return flattened(*marks)
    if theme.is_overworld:
        return props.hills() if column > 5 else inset(fill(themes.WARM_STREET), outline, 7, 14)
    tint = shade(theme.grounds[row][column - 4].colour, -0.35)
    return edge(outline, ((tint, 0),) * 2 + ((tint, 110),) + ((tint, 60),) * TILE, 8)


def _table(outline: Outline) -> Surface:
    top = fill(Material(shade(WOOD, 0.15), textures.smooth))
    rim = ((shade(WOOD, -0.6), 255),) + ((shade(WOOD, 0.45), 255),) * 2
    table = flattened(top, edge(outline, rim))
    if "B" in outline.borders:
        table.fill(shade(WOOD, -0.6), (0, 23, TILE, 9))
        table.fill(shade(WOOD, -0.3), (0, 24, TILE, 7))
    return table


def _building(kind: int, outline: Outline) -> Surface:
    row, column = divmod(kind, PALETTE_COLUMNS)
    if row % 2:
        return _face(themes.HOUSE_WALLS[(column + 3 * (row - 1)) % PALETTE_COLUMNS], outline)
    roof = Material(themes.ROOFS[(column + 5 * row // 2) % PALETTE_COLUMNS], textures.shingles)
    return flattened(fill(roof), edge(outline, _HARD_EDGE))


def _wall(theme: Theme, kind: int, outline: Outline, layout: Layout) -> Surface:
    row, column = divmod(kind, PALETTE_COLUMNS)
    face = theme.walls[row // 2][column]
    if layout is Layout.WALL:
        return _face(face, outline)
    top = theme.ledges.get(kind, Material(shade(face.colour, -0.55), textures.smooth))
    rim = tuple((shade(face.colour, light), 255) for light in (-0.65, 0.35, 0.2, 0.2, -0.2))
    return flattened(fill(top), edge(outline, (*rim, (BLACK, 50)), 3))


def _face(material: Material, outline: Outline) -> Surface:
    ends = Outline(outline.borders.replace("B", ""))
    foot = Outline("B" if "B" in outline.borders else "")
    return flattened(fill(material), edge(ends, ((BLACK, 130), (BLACK, 40))), edge(foot, _FOOT_OF_WALL))


def _rock(colour: Colour, light: float) -> Material:
    return Material(shade(colour, light), textures.rock)


def _floor(theme: Theme, index: int, flags: int) -> Surface:
    row, column = divmod(index, PALETTE_COLUMNS)
    if _is_closed(flags):
        # The first tile of A5 is by custom the darkness around a room.
        cliff = _rock(themes.CLIFFS[row // 2 % 3].colour, -0.15)
        return flattened(fill(cliff if index else _VOID), *_marks(flags))
    if row == theme.ground_row:
        return flattened(fill(theme.grounds[column % 4][0]), *_marks(flags))
    floor = theme.floors[row % len(theme.floors)]
    tone = shade(floor.colour, (0, -0.04, 0.06, -0.08)[column % 4])
    return flattened(fill(Material(tone, floor.texture)), *_marks(flags))


def _thing(thing: Thing, flags: int, on_solid: bool) -> Surface:
    """The flags have the last word: what blocks is solid on a dark plate, and what does not is see-through or flat."""
    picture = thing.picture()
    if flags & Flag.STAR:
        return flattened(_faded(picture, _STAR_OPACITY), props.star(), *_marks(flags & _MARKED))
    under, over = _marks(flags & Flag.COUNTER), _marks(flags & ~Flag.COUNTER)
    if _is_closed(flags):
        if not on_solid:
            under.insert(0, props.plate())
        if thing.kind.is_flat and not on_solid:
            over.append(props.rails("LTRB"))
    else:
        if on_solid and not flags & Flag.LADDER:
            under.insert(0, fill(themes.PINE))
        if not thing.kind.is_flat and not flags & Flag.ALL_SIDES:
            picture = _faded(picture, _OPEN_OPACITY)
    return flattened(*under, picture, *over)


def _faded(picture: Surface, opacity: int) -> Surface:
    picture.fill([opacity] * 4, special_flags=BLEND_RGBA_MULT)
    return picture


def _decoration(theme: Theme, index: int, flags: int, on_solid: bool) -> Surface:
    """A tile of which only the flags are known."""
    # Tiles that are near on the sheet are often parts of one thing, so they share a look.
    row, column = divmod(index, PALETTE_COLUMNS)
    variety = row // 2 + column // 4
    colour = theme.props[variety % len(theme.props)]
    if flags & Flag.STAR:
        return flattened(props.canopy(theme.props[0]), props.star(), *_marks(flags & _MARKED))
    marks = _marks(flags)
    if _is_closed(flags):
        if flags & Flag.COUNTER:
            return flattened(*marks)
        kind = KINDS["trinket" if on_solid else theme.clutter[variety % len(theme.clutter)]]
        return _thing(Thing(kind, colour), flags, on_solid)
    if on_solid and not flags & Flag.LADDER:
        # An open tile opens the water or wall under it.
        return flattened(fill(themes.PINE), *marks)
    return flattened(*marks) if marks else props.sprinkle(colour, index)
