"""Whether the party can get off a boat or a ship, or land the airship."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rpgsim.analysis.cause import Cause, Kind
from rpgsim.analysis.fix_changes import for_tile, on_pages
from rpgsim.analysis.words.page_words import numbers_where, pages_of
from rpgsim.analysis.words.tile_words import describe_tile, fix_for_tile, side_name, where
from rpgsim.data.codes import Priority
from rpgsim.data.tiles import Flag
from rpgsim.game.world import World
from rpgsim.geometry import BIT, Cell, opposite
from rpgsim.passage.check import Tile
from rpgsim.passage.movers import Mover, blocks
from rpgsim.scenario.what_if import Setting


@dataclass(frozen=True, slots=True)
class Landing:
    """The answer for one cell. With no causes, the party can get off there."""

    mover: Mover
    cell: Cell
    causes: tuple[Cause, ...]

    @property
    def headline(self) -> str:
        if self.mover is Mover.AIRSHIP:
            return "It cannot land there." if self.causes else "It can land there."
        if self.causes:
            return "The action key cannot put the party ashore."
        return "The action key can put the party ashore."

    def as_json(self) -> dict[str, Any]:
        causes = [cause.as_json() for cause in self.causes]
        return {"possible": not causes, "cell": list(self.cell), "causes": causes}


def explain_landing(game: World, cell: Cell, direction: int, mover: Mover) -> Landing:
    """`cell` is the one under the airship, or the one that a boat faces in `direction`."""
    if not game.map.geometry.contains(*cell):
        message = f"The party cannot get off at {where(cell)}: the map ends before it."
        return Landing(mover, cell, (Cause(Kind.BOUNDS, cell, message, "Face the shore."),))
    causes = _from_the_air(game, cell) if mover is Mover.AIRSHIP else _from_the_water(game, cell, direction)
    return Landing(mover, cell, tuple(causes))


def _from_the_air(game: World, cell: Cell) -> Iterator[Cause]:
    cannot = f"The airship cannot land on {where(cell)}"
    on_foot, from_the_air = (game.map.passage.check(*cell, mask) for mask in (Flag.ALL_SIDES, Flag.AIRSHIP_LANDING))
    if not on_foot.is_open:
        yield _ground(game, cell, on_foot.tile, cannot, "is not open on every side")
    elif not from_the_air.is_open:
        fix = "Paint plain ground there from tab A, with nothing but ☆ tiles over it."
        yield _ground(game, cell, from_the_air.tile, cannot, "is ground that the airship may not land on", fix)
    for event in game.map.events_at(*cell):
        message = f"{cannot}: {event.label} is there. Any event is in its way, even with Through or no active page."
        fix = f"Move {event.label} to another cell, or land beside it."
        yield Cause(Kind.EVENT, cell, message, fix, event.label, event_id=event.id)


def _from_the_water(game: World, cell: Cell, direction: int) -> Iterator[Cause]:
    cannot, side = f"The party cannot get off at {where(cell)}", opposite(direction)
    verdict = game.map.passage.check(*cell, BIT[side])
    if not verdict.is_open:
        is_wall = verdict.tile is None or verdict.tile.closes_all_sides
        effect = "is impassable on foot" if is_wall else f"cannot be entered on foot from {side_name(side)}"
        yield _ground(game, cell, verdict.tile, cannot, effect)
    for event in game.map.events_at(*cell):
        if blocks(event.priority, event.through, Mover.PLAYER):
            numbers = numbers_where(event.data, lambda page: blocks(page.priority, page.through, Mover.PLAYER))
            message = f"{cannot}: {event.label} is there and is Same as Characters."
            fix = f"On {pages_of(event.data, numbers)}, set Priority to Below Characters, or move it."
            what_if = on_pages(event, numbers, Setting.PRIORITY, Priority.BELOW)
            yield Cause(Kind.EVENT, cell, message, fix, event.label, event_id=event.id, what_if=what_if)
    for vehicle in game.vehicles:
        if not vehicle.flies and vehicle.is_at(*cell):
            yield Cause(Kind.VEHICLE, cell, f"{cannot}: {vehicle.label} is there.", "Get off elsewhere.", vehicle.label)


def _ground(game: World, cell: Cell, tile: Tile | None, cannot: str, effect: str, fix: str = "") -> Cause:
    if tile is None:
        return Cause(
            Kind.EMPTY, cell, f"{cannot}: it has only ☆ tiles or none.", "Paint a ground tile there from tab A."
        )
    name = describe_tile(game, tile)
    kind = Kind.TILE if tile.event_id is None else Kind.EVENT
    what_if = () if fix else for_tile(game, tile, Flag.ALL_SIDES)
    fix = fix or fix_for_tile(game, tile, Mover.PLAYER)
    return Cause(kind, cell, f"{cannot}: {name} {effect}.", fix, name, tile.layer, tile.tile_id, tile.event_id, what_if)
