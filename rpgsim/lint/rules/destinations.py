"""transfer-missing-map and transfer-off-map: a transfer to a place that does not exist."""

from collections.abc import Iterator

from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.game_index import GameIndex
from rpgsim.lint.source import Source

_UNUSED = " No chain of transfers leads to this event's map, so players may never meet it."


def missing_maps(survey: GameIndex) -> Iterator[Finding]:
    for transfer in survey.transfers:
        if transfer.map_id not in survey.project.map_infos:
            severity, remark = _weigh(survey, transfer.source)
            yield transfer.source.finding(
                "transfer-missing-map",
                severity,
                what=f"to map {transfer.map_id}",
                problem=f"sends the player to map {transfer.map_id}, which does not exist, so the game crashes."
                + remark,
                fix=f"Edit the Transfer Player command and choose a destination in place of map {transfer.map_id}.",
            )


def landings_off_the_map(survey: GameIndex) -> Iterator[Finding]:
    for transfer in survey.transfers:
        if transfer.map_id not in survey.pages:
            continue
        data, (x, y) = survey.project.map(transfer.map_id), transfer.cell
        # The engine wraps a destination on every map, looping or not.
        wrapped = x % data.width, y % data.height
        if wrapped != (x, y):
            severity, remark = _weigh(survey, transfer.source)
            yield transfer.source.finding(
                "transfer-off-map",
                severity,
                what=f"to {x},{y} on map {data.id}",
                problem=f"sends the player to {x},{y} on {survey.project.map_infos[data.id].label}, which is only "
                f"{data.width}x{data.height}. The player lands on {wrapped[0]},{wrapped[1]} instead.{remark}",
                fix=f"Edit the Transfer Player command and choose a destination in place of {x},{y}.",
                landing=(data.id, wrapped),
            )


def _weigh(survey: GameIndex, source: Source) -> tuple[Severity, str]:
    return (Severity.ERROR, "") if survey.is_in_use(source) else (Severity.NOTE, _UNUSED)
