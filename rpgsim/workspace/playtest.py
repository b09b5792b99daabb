"""One scene being played: its pace, who holds the keys, and starting it again."""

from collections.abc import Iterable
from dataclasses import fields, replace

import numpy as np

from rpgsim.data.project import Project
from rpgsim.data.records import Map, Tileset
from rpgsim.errors import RpgsimError
from rpgsim.game.characters.player import WALKING_SPEED
from rpgsim.game.game import Game
from rpgsim.game.happenings import Ending, EndKind
from rpgsim.game.question import AnswerKind
from rpgsim.scenario.edits import Edit, SetActor, SetChase, SetItem, SetSwitch, SetVariable
from rpgsim.scenario.keys import Keys
from rpgsim.scenario.scenario import Scenario

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_FOR_EVERY_MAP = SetSwitch | SetVariable | SetItem | SetActor


class Playtest:
    """A `Game` as a person plays it: paused or sped up, replayed or taken over, changed and restarted."""

    def __init__(self, project: Project, scenario: Scenario, last_frame: int | None = None) -> None:
        """With `last_frame` nobody need be there: the game stops at that frame, and never waits for a choice."""
        self.start = scenario
        self.last_frame = last_frame
        self.paused = False
        self.speed = 1.0
        self.game = Game(project, scenario)
        self.changes: list[Edit] = []
        """What the user has changed that a restart could make again."""
        self.revision = 0
        """Counts the changes that are not frames, so that answers can tell when they are stale."""
        self._run_before_reload: Scenario | None = None
        self._taken_over = False
        self._owed = 0.0

    @property
    def replaying(self) -> bool:
        """Whether the scenario's own input still drives the game."""
        if self._taken_over:
            return False
        # A recording may go on from a hang, with commands off.
        return self.game.current_run.edit_is_due if self.game.ending else self.game.current_run.has_more

    @property
    def asking(self) -> bool:
        return bool(self.game.questions)

    @property
    def over(self) -> bool:
        return self.game.ending is not None and not self.replaying

    @property
    def finished(self) -> bool:
        return self.last_frame is not None and (self.game.frame >= self.last_frame or self.over)

    @property
    def can_advance(self) -> bool:
        return not (self.asking or self.over or self.finished)

    @property
    def lasting_changes(self) -> list[Edit]:
        return [edit for edit in self.changes if isinstance(edit, _FOR_EVERY_MAP)]

    def recorded(self) -> Scenario:
        """The run so far. No scenario could replay a reload, so after one it is the run up to there."""
        if self.game.recording is not None:
            return self.game.recording.scenario()
        assert self._run_before_reload is not None
        return self._run_before_reload

    def frames_due(self) -> int:
        """How many frames the next sixtieth of a second holds, at this speed."""
        if self.paused:
            return 0
        frames, self._owed = divmod(self._owed + self.speed, 1)
        return int(frames)

    def advance(self, keys: Keys) -> None:
        if keys.direction or keys.action:
            self.take_over()
        self.game.has_reader = not self.replaying and self.last_frame is None
        try:
            self.game.update(None if self.replaying else keys)
        except RpgsimError as error:
            self.game.end(Ending(EndKind.ERROR, str(error)))

    def take_over(self) -> None:
        if self.replaying:
            self.game.current_run.drop_the_rest()
        self._taken_over = True

    def edit(self, edit: Edit) -> None:
        self.game.edit(edit)
        self.take_over()
        self.revision += 1
        if isinstance(edit, SetChase):
            self.start = replace(self.start, chase="astar" if edit.astar else "stock")
        elif isinstance(edit, _FOR_EVERY_MAP) or self.game.map.id == self.game.scenario.map:
            self.changes.append(edit)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]

    def begin(self, project: Project, scenario: Scenario, changes: Iterable[Edit] = ()) -> None:
        """Start a new game. If it cannot start, raise and keep the old one."""
        self.game = Game(project, scenario)
        self.start, self.changes, self._taken_over = scenario, [], False
        self.revision += 1
        for edit in changes:
            self.edit(edit)

    def reload(self, project: Project) -> bool:
        """Go on in a newer save, and say whether the map had to be loaded again.

        If any of it is half written, raise and keep the old one.
        """
        _ = project.system, project.map_infos, project.item_names
        disturbed = not _plays_alike(self.game, project)
        if disturbed:
            self._run_before_reload = self.recorded()
            self.game.reload(project)
            self.take_over()
        else:
            self.game.project = project
        self.revision += 1
        return disturbed

    def scenario_for_another_project(self) -> Scenario:
        """The chase options and the pace carry over. Maps, switches and rules would mean nothing there."""
        start = self.start
        return Scenario(
            pace=start.pace,
            text_frames=start.text_frames,
            chase=start.chase,
            wake=start.wake,
            give_up=start.give_up,
            who=start.who,
            stock_rules=start.stock_rules,
            seed=start.seed,
        )

    def scenario_on(self, map_id: int | None) -> Scenario:
        """A new game under the same rules and starting switches, on another map. The player keeps their speed."""
        fresh = replace(self.start, map=map_id, player=None, chasers=(), input="", edits=())
        if self.start.input or self.start.edits:  # A recording's answers and pace belong to its own scene.
            unrecorded = {key: getattr(Scenario, key) for key in ("pace", "script_calls", "game_data", *AnswerKind)}
            fresh = replace(fresh, **unrecorded)
        return replace(fresh, chase="astar" if self.game.rules.astar else "stock", player_speed=self._walking_speed())

    def _walking_speed(self) -> int | None:
        """The speed to keep on another map, or `None` if nothing has set one."""
        player = self.game.player
        speed = int(player.move_speed)
        if player.vehicle or (speed == WALKING_SPEED and self.start.player_speed is None):
            return self.start.player_speed
        return max(1, min(speed, 6))


def _plays_alike(game: Game, newer: Project) -> bool:
    """Whether all that the game holds of its project is the same in `newer`. The rest it reads when it needs it.

    Records are compared, not files: each save in the editor changes bytes that mean nothing here.
    """
    older, map_id, tileset_id = game.project, game.map.id, game.map.tileset.id
    return (
        _same(older.map(map_id), newer.map(map_id))
        and list(older.map(map_id).events) == list(newer.map(map_id).events)  # Their order decides who moves first.
        and _same(older.tileset(tileset_id), newer.tileset(tileset_id))
        and (older.common_events, older.actors, older.scripts) == (newer.common_events, newer.actors, newer.scripts)
    )


def _same(one: Map | Tileset, other: Map | Tileset) -> bool:
    pairs = ((getattr(one, field.name), getattr(other, field.name)) for field in fields(one))
    return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)
