"""transfer-stuck: a transfer that leaves the player unable to move."""

from collections.abc import Iterator

from rpgsim.data.tiles import Flag
from rpgsim.geometry import Cell
from rpgsim.lint.effects import Effect
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.map_facts import MapFacts
from rpgsim.passage.movers import Mover

_MAY_RESCUE = (
    Effect.TRANSFER
    | Effect.SETS_SWITCH
    | Effect.SETS_VARIABLE
    | Effect.BATTLE
    | Effect.SCRIPT
    | Effect.CHANGES_TILESET
    | Effect.ENDS_GAME
    | Effect.FREES_PLAYER
    | Effect.ERASES_EVENT
)


def stuck_landings(facts: MapFacts) -> Iterator[Finding]:
    if facts.is_cutscene or facts.id in facts.survey.vehicle_maps:
        return
    for transfer in facts.survey.arrivals[facts.id]:
        x, y = transfer.cell
        if not transfer.is_plain or not facts.geometry.contains(x, y) or facts.generous.edges[y, x]:
            continue
        if not _may_be_rescued(facts, transfer.cell) and transfer not in facts.survey.voyages:
            yield transfer.source.finding(
                "transfer-stuck",
                Severity.ERROR,
                what=f"to {x},{y} on map {facts.id}",
                problem=f"sends the player to {x},{y} on {facts.info.label}, where no step is possible: "
                f"{_cause(facts, x, y)}.",
                fix="Edit the Transfer Player command and move its destination onto a passable tile.",
                landing=(facts.id, transfer.cell),
            )


def _may_be_rescued(facts: MapFacts, cell: Cell) -> bool:
    return any(
        each.page.moves or cell in facts.cells_to_use(each) for each in facts.pages if each.effects & _MAY_RESCUE
    )


def _cause(facts: MapFacts, x: int, y: int) -> str:
    if facts.passage.edges[y, x] and not facts.passage.steps_for(Mover.PLAYER)[y, x]:
        return "the regions around it are closed to the player"
    if facts.passage.edges[y, x]:
        return "an event with a tile for its graphic shuts the cell in"
    if facts.passage.exits[y, x]:
        return "the tiles around it shut the cell in"
    tile = facts.passage.check(x, y, Flag.DOWN).tile
    return f"{facts.tile_label(tile.tile_id)} is impassable" if tile else "no ground is painted there"
