"""What loading a save did and left out, and a project's saves as a list."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rpgsim.data.project import Project
from rpgsim.data.saves.files import read_summary, save_paths
from rpgsim.data.saves.opening import OpenedSave, name_in_scenario
from rpgsim.data.saves.records import Save, SaveSummary
from rpgsim.data.values import Opaque
from rpgsim.errors import RpgsimError

_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class ListedSave:
    """One of a project's saves: its summary, or why it can't be read."""

    name: str
    """As a scenario gives it."""
    summary: SaveSummary | None = None
    error: str | None = None


def list_saves(project: Project, only: Path | None = None) -> Iterator[ListedSave]:
    for path in [only] if only else save_paths(project.root):
        name = name_in_scenario(project, path)
        try:
            yield ListedSave(name, read_summary(path))
        except RpgsimError as error:
            yield ListedSave(name, error=str(error))


def map_of(project: Project, summary: SaveSummary) -> str:
    info = project.map_infos.get(summary.map_id)
    return info.label if info else f"map {summary.map_id}, which the project lacks"


def describe_save(project: Project, save: Save) -> str:
    summary, player = save.summary, save.player.character
    return (
        f"Loaded {summary.path.name}: {map_of(project, summary)} at {player.x},{player.y}, {summary.play_time} played."
    )


def save_warnings(opened: OpenedSave) -> Iterator[str]:
    """Signs that the save and the project do not go together."""
    save, player = opened.save, opened.save.player.character
    if opened.is_doubtful:
        yield (
            f"This may be a save of another game: its copy of map {save.summary.map_id} has nothing in common with "
            "the project's."
        )
    if opened.is_off_the_map:
        yield f"The saved player, at {player.x},{player.y}, is off the map as it is now, as in the game."


def save_notes(opened: OpenedSave, map_id: int) -> Iterator[str]:
    """How the save was loaded for a scene on this map, and what was left out."""
    save = opened.save
    if map_id != save.summary.map_id:
        yield f"This scene is on map {map_id}, so only the save's switches, variables, party and speed are used."
    else:
        yield from _notes_on_its_map(opened)
    if unread := [number for number, value in save.variables.items() if isinstance(value, Opaque)]:
        yield f"Left out, since they hold objects of the game's scripts: variables {_some(unread)}."
    if save.script_data:
        yield f"Left out, since the game's scripts added them to the save: {_some(save.script_data)}."


def _notes_on_its_map(opened: OpenedSave) -> Iterator[str]:
    save = opened.save
    if opened.is_under_what_if:
        yield "A what-if counts as a change to the project, so the map starts afresh, as it would in the game."
    elif opened.is_stale:
        yield (
            "The project has been saved since, so the map starts afresh, as it does in the game: events are back on "
            "their own cells, erased ones return, and Parallel Processes start again."
        )
    else:
        yield "The project has not been saved since, so the map's events go on from where they were."
    if (running := save.running) and running.index < len(running.commands) - 1:
        who = f"EV{running.event_id:03}" if running.event_id else "a common event"
        yield (
            f"The game was saved during {who}, whose commands of that time go on from line {running.index + 1}. "
            "As in the game, the rest of a Wait or of a called common event is lost."
        )
    if save.player.character.is_between_cells:
        yield "The player stood between cells, as scripts that move by pixels allow, and was put on the nearest."


def _some(names: Iterable[object]) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - _MOST_NAMED:,} more" if len(texts) > _MOST_NAMED else ""
    return ", ".join(texts[:_MOST_NAMED]) + more
