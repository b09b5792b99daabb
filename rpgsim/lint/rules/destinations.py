"""transfer-missing-map and transfer-off-map: a transfer to a place that does not exist."""

from collections.abc import Iterator

from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.game_index import GameIndex


def missing_maps(game: GameIndex) -> Iterator[Finding]:
    for link in game.network.links:
        if link.map_id not in game.project.map_infos:
            yield link.source.finding(
                "transfer-missing-map",
                Severity.ERROR,
                what=f"to map {link.map_id}",
                message=f"{link.source.label} sends the player to map {link.map_id}, which does not exist, "
                "so the game crashes.",
                fix=f"Edit the Transfer Player command and choose a destination in place of map {link.map_id}.",
            )


def landings_off_the_map(game: GameIndex) -> Iterator[Finding]:
    for link in game.network.links:
        if link.map_id not in game.pages:
            continue
        data, (x, y) = game.project.map(link.map_id), link.cell
        # The engine wraps a destination on every map, looping or not.
        wrapped = x % data.width, y % data.height
        if wrapped != (x, y):
            yield link.source.finding(
                "transfer-off-map",
                Severity.ERROR,
                what=f"to {x},{y} on map {data.id}",
                message=f"{link.source.label} sends the player to {x},{y} on {game.project.map_infos[data.id].label}, "
                f"which is only {data.width}x{data.height}. The player lands on {wrapped[0]},{wrapped[1]} instead.",
                fix=f"Edit the Transfer Player command and choose a destination in place of {x},{y}.",
                landing=(data.id, wrapped),
            )
