"""Why a step is possible or not, in the editor's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rpgsim.analysis.tile_words import describe_tile, fix_for_tile, side_name, where
from rpgsim.data.codes import Priority
from rpgsim.data.tiles import Flag
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.world import World
from rpgsim.geometry import NAMES, Cell, opposite
from rpgsim.passage.check import Tile, Verdict, check_passage
from rpgsim.passage.grids import Mover
from rpgsim.passage.map_passage import VEHICLE_MASKS, masks_for_step


@dataclass(frozen=True, slots=True)
class Cause:
    kind: Literal["tile", "event", "vehicle", "bounds", "empty"]
    cell: Cell
    message: str
    fix: str
    culprit: str
    """What decides, in a few words."""
    layer: int | None = None
    tile_id: int | None = None
    event_id: int | None = None

    def as_json(self) -> dict[str, Any]:
        optional = {"layer": self.layer, "tile_id": self.tile_id, "event_id": self.event_id}
        known = {key: value for key, value in optional.items() if value is not None}
        return {"kind": self.kind, "cell": list(self.cell), **known, "message": self.message, "fix": self.fix}


@dataclass(frozen=True, slots=True)
class CellAnswer:
    """One of a step's two cells, as its tiles answer."""

    cell: Cell
    stack: tuple[Tile, ...]
    verdict: Verdict
    mask: int
    entering: bool


@dataclass(frozen=True, slots=True)
class StepAnswer:
    passable: bool
    headline: str
    causes: tuple[Cause, ...]
    """All that closes the step. If it is open, the tiles that open it, the more surprising first."""
    notes: tuple[str, ...]
    cells: tuple[CellAnswer, ...]
    """The cell that is left, then the one entered unless that is off the map."""

    def as_json(self) -> dict[str, Any]:
        return {
            "passable": self.passable,
            "causes": [cause.as_json() for cause in self.causes],
            "notes": self.notes,
        }


def explain_step(game: World, cell: Cell, direction: int, mover: Mover = Mover.PLAYER) -> StepAnswer:
    """The party is not on the map here, and every other blocker is a wall."""
    return _Explainer(game, cell, direction, mover).answer()


class _Explainer:
    def __init__(self, game: World, cell: Cell, direction: int, mover: Mover) -> None:
        self._game, self._passage = game, game.map.passage
        self._here, self._direction, self._mover = cell, direction, mover
        self._there = game.map.geometry.neighbour(*cell, direction)

    def answer(self) -> StepAnswer:
        leaving, entering = masks_for_step(self._direction, self._mover)
        cells = [self._ask(self._here, leaving, entering=False)]
        if self._game.map.geometry.contains(*self._there):
            cells.append(self._ask(self._there, entering, entering=True))
            closed = [self._closed(each) for each in reversed(cells) if not each.verdict.is_open]
            causes = [*closed, *self._blockers(self._mover)]
        else:
            causes = [self._bounds()]
        passable = not causes
        notes = [note for each in cells for note in self._star_notes(each)]
        if passable:
            surprising_first = sorted(cells, key=lambda each: (self._covered(each) is None, not each.entering))
            causes = [self._opened(each) for each in surprising_first]
            if self._mover is Mover.PLAYER:
                notes += [f"An event could not make this step. {each.message}" for each in self._blockers(Mover.EVENT)]
        who = "An event" if self._mover is Mover.EVENT else f"The {self._mover}"
        headline = f"{who} {'can' if passable else 'cannot'} step {NAMES[self._direction]} from {where(self._here)}."
        return StepAnswer(passable, headline, tuple(causes), tuple(dict.fromkeys(notes)), tuple(cells))

    def _ask(self, cell: Cell, mask: int, *, entering: bool) -> CellAnswer:
        return CellAnswer(cell, self._passage.stack(*cell), self._passage.check(*cell, mask), mask, entering)

    def _attempt(self, answer: CellAnswer) -> str:
        if answer.entering:
            return f"enter {where(answer.cell)} from {side_name(opposite(self._direction))}"
        return f"leave {where(answer.cell)} going {NAMES[self._direction]}"

    def _closed(self, answer: CellAnswer) -> Cause:
        tile = answer.verdict.tile
        if tile is None:
            message = f"Can't {self._attempt(answer)}: it has only ☆ tiles or none, and then the engine says no."
            fix = "Paint a ground tile there from tab A."
            return Cause("empty", answer.cell, message, fix, f"the empty cell {where(answer.cell)}")
        if self._mover in VEHICLE_MASKS:
            effect = f"is closed to the {self._mover}"
        else:
            effect = "is marked ×, closed on every side" if tile.closes_all_sides else "closes that side"
        message = f"Can't {self._attempt(answer)}: {describe_tile(self._game, tile)} {effect}."
        return self._tile_cause(answer, tile, message, fix_for_tile(self._game, tile, self._mover))

    def _opened(self, answer: CellAnswer) -> Cause:
        tile = answer.verdict.tile
        assert tile is not None
        message = f"Can {self._attempt(answer)}: {describe_tile(self._game, tile)} is open on that side."
        fix = "To close the step, set that tile to × in Database > Tilesets > Passage, or cover it with a × tile."
        if self._mover in VEHICLE_MASKS:
            message = f"Can {self._attempt(answer)}: {describe_tile(self._game, tile)} is open to the {self._mover}."
            fix = "To close the step, paint land there, or cover it with a tile from tabs B to E that is not ☆."
        if covered := self._covered(answer):
            message += f" It lies over {describe_tile(self._game, covered)}, which is closed; the upper tile wins."
            fix = "To close the step, erase the upper tile, or set it to ☆ in Database > Tilesets > Passage."
        if tile.tile_id == 0 or (covered and tile.event_id is not None):
            fix = fix_for_tile(self._game, tile, self._mover)
        return self._tile_cause(answer, tile, message, fix)

    def _covered(self, answer: CellAnswer) -> Tile | None:
        """The first tile under the deciding one that would close the step."""
        below = answer.stack[answer.stack.index(answer.verdict.tile) + 1 :]
        verdicts = (check_passage([tile], answer.mask, self._passage.star_fix) for tile in below)
        return next((verdict.tile for verdict in verdicts if verdict.tile and not verdict.is_open), None)

    def _tile_cause(self, answer: CellAnswer, tile: Tile, message: str, fix: str) -> Cause:
        culprit = f"{describe_tile(self._game, tile)} at {where(answer.cell)}"
        kind: Literal["tile", "event"] = "tile" if tile.event_id is None else "event"
        return Cause(kind, answer.cell, message, fix, culprit, tile.layer, tile.tile_id, tile.event_id)

    def _star_notes(self, answer: CellAnswer) -> Iterator[str]:
        for tile in answer.stack:
            if tile.is_star and tile.tile_id and tile.flags & answer.mask & Flag.ALL_SIDES:
                subject = f"At {where(answer.cell)}, {describe_tile(self._game, tile)} is ☆ and has that side closed."
                if self._passage.star_fix:
                    yield f"{subject} That counts here, because the project has the Star Passability Bug Fix."
                else:
                    yield (
                        f"{subject} The engine skips ☆ tiles, so its arrows do nothing. Set it to ○ in "
                        "Database > Tilesets > Passage, or add the Star Passability Bug Fix script."
                    )
            if tile == answer.verdict.tile:
                return

    def _blockers(self, mover: Mover) -> Iterator[Cause]:
        for event in self._game.map.events_at(*self._there):
            if not event.through and (mover is Mover.EVENT or event.priority is Priority.NORMAL):
                yield self._event_cause(event, mover)
        for vehicle in self._game.vehicles:
            if not vehicle.flies and vehicle.is_at(*self._there):
                message = f"Can't enter {where(self._there)}: {vehicle.label} is there."
                fix = "Move it with Set Starting Position or Set Vehicle Location."
                yield Cause("vehicle", self._there, message, fix, vehicle.label)

    def _event_cause(self, event: GameEvent, mover: Mover) -> Cause:
        subject = f"Can't enter {where(self._there)}: {event.label} is there"
        page = f"page {event.page_number}"
        if event.priority is Priority.NORMAL:
            unseen = "" if event.tile_id or event.character_name else ", though it has no graphic"
            message = f"{subject} and is Same as Characters{unseen}."
            other_way = "move it" if mover is Mover.EVENT else "set Priority to Below Characters"
            fix = f"On its {page}, tick Through, or {other_way}."
        elif not self._passage.can_cross(*self._here, self._direction):
            message = f"{subject}, and an event is stopped by any other event that does not have Through."
            fix = f"On its {page}, tick Through."
        else:
            message = (
                f"{subject}. The player walks over it, as it is {event.priority.label}, "
                "but an event is stopped by any other event that does not have Through."
            )
            fix = f"On its {page}, tick Through. Its trigger still works."
            if event.is_tile_event:
                fix = (
                    "Paint the tile on the map instead of using an event. Through would let events in, "
                    "but the tile of a Through event no longer counts as ground."
                )
        return Cause("event", self._there, message, fix, event.label, event_id=event.id)

    def _bounds(self) -> Cause:
        message = f"Can't leave {where(self._here)} going {NAMES[self._direction]}: the map ends there."
        fix = "Enlarge the map, or set its Scroll Type to loop, in Map Properties."
        return Cause("bounds", self._there, message, fix, "the edge of the map")
