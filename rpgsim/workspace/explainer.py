"""The full answer about the selected event, for which the other maps are read in the background."""

from collections.abc import Callable

from rpgsim.analysis.events.event_answer import EventAnswer, explain_event
from rpgsim.analysis.events.project_index import IndexPart, ProjectIndex, index_database, index_map, index_parts
from rpgsim.data.project import Project
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario
from rpgsim.workspace.jobs import BackgroundJob, Progress
from rpgsim.workspace.playtest import Playtest

_FRESH_FRAMES = 15
_CELLS_A_FRAME = 2_000
"""An answer floods the map a few times, so a larger map earns a new one less often."""


def read_index(project: Project, _: Scenario, send: Callable[[IndexPart | Progress], None]) -> None:
    for part in index_parts(project, lambda done, total: send(Progress(done, total))):
        send(part)


class Explainer:
    """Keeps the selected event's answer and the index behind it. Call `answer` when the event's page is drawn."""

    def __init__(self, playtest: Playtest) -> None:
        self.job = BackgroundJob(read_index)
        self._playtest = playtest
        self._index: tuple[object, ProjectIndex] | None = None
        self._answer: tuple[object, int, EventAnswer] | None = None

    def answer(self, event: GameEvent) -> EventAnswer:
        playtest, game = self._playtest, self._playtest.game
        index = self.index()
        key = event, event.page, playtest.revision, index
        # While the game runs, words that changed in every frame could not be read.
        age = max(_FRESH_FRAMES, game.map.geometry.size // _CELLS_A_FRAME) if playtest.is_running else 0
        if self._answer is None or self._answer[0] != key or not 0 <= game.frame - self._answer[1] <= age:
            self._answer = key, game.frame, explain_event(event, playtest.history, index)
        return self._answer[2]

    def index(self) -> ProjectIndex:
        """Until every map has been read, it has only this one and the database."""
        game, job = self._playtest.game, self.job
        is_only_map = len(game.project.map_infos) == 1
        if not is_only_map:
            job.want(game.project, game.scenario)
        is_read = job.complete and job.progress is None and not job.error and not is_only_map
        key = game.project, is_read or game.map.id, is_read
        if self._index is None or self._index[0] != key:
            parts = job.results if is_read else _nearby(game)
            self._index = key, ProjectIndex(parts, complete=is_read or is_only_map)
        return self._index[1]


def _nearby(game: Game) -> list[IndexPart]:
    return [index_database(game.project), index_map(game.project, game.map.id)]
