"""Running a scene in order to explain one of its events."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from rpgsim.analysis.events.history import History
from rpgsim.data.project import Project
from rpgsim.errors import RpgsimError
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario


def watched(game: Game, history: History) -> Iterator[int]:
    """`game.run`, with each frame added to the history."""
    history.watch(game)
    for frame in game.run():
        history.watch(game)
        yield frame


def run_to_event(
    project: Project, scenario: Scenario, event_id: int, map_id: int | None = None
) -> tuple[GameEvent, History]:
    """The event as of the run's last frame on its map, and the history until then.

    Without `map_id`, the map is the last of the run that has such an event.
    """
    game, history = _play(project, scenario)
    visited = sorted(history.last_frames, key=history.last_frames.__getitem__, reverse=True)
    if map_id is not None and map_id not in visited:
        raise RpgsimError(f"The run never comes to {project.map_infos[map_id].label}. Start there with --map {map_id}.")
    candidates = visited if map_id is None else [map_id]
    for each in candidates:
        if each == game.map.id and event_id in game.map.events:
            return game.map.events[event_id], history
        if each != game.map.id:
            earlier, its_history = _play(project, replace(scenario, frames=history.last_frames[each]))
            if event_id in earlier.map.events:
                return earlier.map.events[event_id], its_history
    ids = project.map(candidates[0]).events
    hint = f"Its events' ids run from {min(ids)} to {max(ids)}." if ids else "It has no events."
    raise RpgsimError(f"There is no event {event_id} on {project.map_infos[candidates[0]].label}. {hint}")


def _play(project: Project, scenario: Scenario) -> tuple[Game, History]:
    game, history = Game(project, scenario), History()
    deque(watched(game, history), maxlen=0)
    return game, history
