"""Warning that the game's own events set the player's speed before the map that a run begins on."""

from collections.abc import Callable

from rpgsim.analysis.notes.player_speed import SpeedChange, earlier_speed_change
from rpgsim.data.project import Project
from rpgsim.game.game import Game
from rpgsim.lab.cautions import after_the_opening
from rpgsim.scenario.scenario import Scenario
from rpgsim.workspace.jobs import BackgroundJob, Progress
from rpgsim.workspace.playtest import Playtest

_POLLS_BEFORE_ASKING = 15
"""A process is dear. None is started in a map's busy first frames, or for a map that the user only flicks past."""


def find_speed_change(project: Project, scenario: Scenario, send: Callable[[SpeedChange | Progress], None]) -> None:
    if change := earlier_speed_change(after_the_opening(Game(project, scenario))):
        send(change)


class SpeedWatch:
    """The maps on the way take up to seconds to read, so another process reads them."""

    def __init__(self, playtest: Playtest) -> None:
        self._playtest = playtest
        self._job = BackgroundJob(find_speed_change)
        self._asked_about: object = None
        self._polls = 0

    @property
    def change(self) -> SpeedChange | None:
        """The change that this run probably lacks."""
        return self._job.results[0] if self._job.results and self._is_in_doubt() else None

    def poll(self) -> SpeedChange | None:
        """Returns a change once, when it has been found."""
        game = self._playtest.game
        if self._asked_about != (scene := (game.project.root, game.scenario.map)):
            self.close()
            self._asked_about, self._job, self._polls = scene, BackgroundJob(find_speed_change), 0
        self._polls += 1
        is_due = self._polls > _POLLS_BEFORE_ASKING
        if is_due and game.scenario.map != game.project.system.start_map_id and self._is_in_doubt():
            self._job.want(game.project, game.scenario)
        was_known = bool(self._job.results)
        self._job.poll()
        return None if was_known else self.change

    def close(self) -> None:
        self._job.close()

    def _is_in_doubt(self) -> bool:
        game, start = self._playtest.game, self._playtest.start
        speed = game.state.first_step_speed or game.player.move_speed
        return start.player_speed is None and start.save is None and speed == game.rules.ruleset.player_speed


def speed_doubt(change: SpeedChange) -> str:
    return (
        f"The player began at a new game's speed. But {change.source} sets it to {change.speed}, "
        "and may run before this map."
    )
