"""Facts about one map that rules share. Each is worked out when a rule first asks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rpgsim.data.codes import Priority, Trigger
from rpgsim.data.tile_names import TileLabel, label_tile
from rpgsim.data.tiles import Flag
from rpgsim.geometry import STRAIGHT, Cell
from rpgsim.lint.effects import Effect
from rpgsim.lint.game_index import GameIndex
from rpgsim.lint.pages import ALWAYS, PossiblePage
from rpgsim.lint.walk import Walk
from rpgsim.passage.check import Tile, open_sides
from rpgsim.passage.grids import Bits, Mask, join_exits, keep_out, reverse_steps
from rpgsim.passage.map_passage import Passage
from rpgsim.passage.movers import Mover

_TAKES_OVER = Effect.TRANSFER | Effect.ENDS_GAME | Effect.FREES_PLAYER | Effect.CHANGES_TILESET
_STOPS_A_WALK = Effect.TRANSFER | Effect.MOVES_PLAYER | Effect.FREES_PLAYER | Effect.SCRIPT | Effect.ENDS_GAME


class MapFacts:
    def __init__(self, survey: GameIndex, map_id: int) -> None:
        self.survey = survey
        self.id = map_id
        self.info = survey.project.map_infos[map_id]
        self.data = data = survey.project.map(map_id)
        self.tileset = survey.project.tileset(data.tileset_id)
        self.geometry = data.geometry
        self.pages = survey.pages[map_id]
        self.upper: NDArray[np.uint16] = data.data[2]

    @cached_property
    def ground(self) -> NDArray[np.uint16]:
        """The higher of each cell's tiles from tab A."""
        bottom, middle = self.data.data[:2]
        ground: NDArray[np.uint16] = np.where(middle, middle, bottom)
        return ground

    @cached_property
    def is_covered(self) -> Mask:
        """Where an upper tile has a say in passage."""
        covered: Mask = self.tileset.flags[self.upper] & Flag.STAR.value == 0
        return covered

    @cached_property
    def passage(self) -> Passage:
        return self.survey.passage(self.id)

    def passage_with_star(self, tile_id: int) -> Passage:
        """As it would be if that tile had no say."""
        flags = self.tileset.flags.copy()
        flags[tile_id] = Flag.STAR
        return Passage(self.data, replace(self.tileset, flags=flags), self.survey.ruleset)

    @property
    def tile_zero_is_star(self) -> bool:
        return bool(self.tileset.flags[0] & Flag.STAR)

    def tile_label(self, tile_id: int) -> TileLabel:
        return label_tile(self.survey.project, self.tileset, tile_id)

    @cached_property
    def event_cells(self) -> set[Cell]:
        return {possible.cell for possible in self.pages}

    @cached_property
    def is_cutscene(self) -> bool:
        """Whether the map may take charge of the player, so that its tiles prove nothing."""
        return any(
            each.effects & _TAKES_OVER or (each.page.trigger is Trigger.AUTORUN and Effect.SCRIPT in each.effects)
            for each in self.pages
            if each.starts_by_itself
        )

    @cached_property
    def entries(self) -> dict[Cell, bool]:
        """The cells where the player may arrive, and whether any arrival there is plain."""
        system = self.survey.project.system
        arrivals = [(transfer.cell, transfer.is_plain) for transfer in self.survey.arrivals[self.id]]
        if system.start_map_id == self.id:
            arrivals.append(((system.start_x, system.start_y), True))
        entries: dict[Cell, bool] = defaultdict(bool)
        for (x, y), is_plain in arrivals:
            entries[x % self.data.width, y % self.data.height] |= is_plain and self.geometry.contains(x, y)
        return dict(entries)

    @property
    def plain_entries(self) -> list[Cell]:
        return [cell for cell, is_plain in self.entries.items() if is_plain]

    @cached_property
    def generous(self) -> Walk:
        """Every step that the player might ever take: no event blocks, and any state of a tile event will do."""
        exits = self.passage.exits.copy()
        for (x, y), states in self._tile_event_exits.items():
            exits[y, x] = np.bitwise_or.reduce(states)
        steps, closed = self._player_steps(exits), self.passage.closed_cells(Mover.PLAYER)
        if self.passage.regions:
            # A `Walk` has no one-way steps, so here each counts both ways.
            steps |= keep_out(self.geometry, reverse_steps(self.geometry, steps), closed)
        return Walk(self.geometry, steps, closed)

    @cached_property
    def strict(self) -> Walk:
        """The steps that the player can always take, whichever pages are active."""
        exits: Bits = self.passage.exits.copy()
        for (x, y), states in self._tile_event_exits.items():
            exits[y, x] = np.bitwise_and.reduce(states)
        in_the_way = (
            each.cell for each in self.pages if each.is_solid or (each.starts_on_touch and each.effects & _STOPS_A_WALK)
        )
        return Walk(self.geometry, join_exits(self.geometry, self._player_steps(exits)), self.mask(in_the_way))

    def _player_steps(self, exits: Bits) -> Bits:
        steps, regions = join_exits(self.geometry, exits), self.passage.regions
        return regions.apply(steps, Mover.PLAYER) if regions else steps

    def mask(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros(self.upper.shape, np.bool_)
        for x, y in cells:
            if self.geometry.contains(x, y):
                mask[y, x] = True
        return mask

    def cells_to_use(self, possible: PossiblePage) -> set[Cell]:
        """Where the player can start this page from: by facing it, stepping onto it or standing on it."""
        if not possible.is_usable or not self.geometry.contains(*possible.cell):
            return set()
        if possible.page.priority is Priority.NORMAL:
            return {cell for cell in self._cells_facing(possible.cell) if self.geometry.contains(*cell)}
        return {possible.cell, *(cell for _, cell in self.generous.steps_from(possible.cell))}

    def _cells_facing(self, cell: Cell) -> Iterator[Cell]:
        for direction in STRAIGHT:
            beside = self.geometry.neighbour(*cell, direction)
            yield beside
            if self.passage.has(self.geometry.index(*beside), Flag.COUNTER):
                yield self.geometry.neighbour(*beside, direction)

    @cached_property
    def _tile_event_exits(self) -> dict[Cell, list[int]]:
        """For each cell with a tile event, its open sides in each state that it can be in."""
        tiles: dict[Cell, set[int]] = defaultdict(set)
        always_laid: dict[int, bool] = {}
        for each in self.pages:
            # Only an event's first possible page can be without a condition.
            has_page = always_laid.get(each.event.id, each.page.condition == ALWAYS)
            always_laid[each.event.id] = has_page and each.laid_tile is not None and not each.may_leave
            if each.laid_tile is not None and self.geometry.contains(*each.cell):
                tiles[each.cell].add(each.laid_tile)
        never_bare = {each.cell for each in self.pages if always_laid[each.event.id]}
        return {
            cell: [self._exits_under(cell, tile) for tile in (*laid, *([] if cell in never_bare else [None]))]
            for cell, laid in tiles.items()
        }

    def _exits_under(self, cell: Cell, tile_id: int | None) -> int:
        laid = () if tile_id is None else (Tile(tile_id, int(self.tileset.flags[tile_id])),)
        stack = (*laid, *self.passage.stack(*cell))
        return open_sides(stack, self.survey.ruleset.star_fix)
