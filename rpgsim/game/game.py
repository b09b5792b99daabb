"""A running game: one object that advances one frame for one input."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rpgsim.data.codes import CommonTrigger
from rpgsim.data.project import Project
from rpgsim.data.records import Actor
from rpgsim.errors import RpgsimError
from rpgsim.game.characters.character import GameCharacter
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.characters.player import GamePlayer
from rpgsim.game.characters.vehicle import GameVehicle, VehicleKind
from rpgsim.game.chase.added_chaser import added_chaser
from rpgsim.game.editing import apply_edit
from rpgsim.game.entrance import find_entrance
from rpgsim.game.happenings import Assumption, Ending, EndKind, GameFaultError, Happening, Transferred
from rpgsim.game.interpreter.interpreter import MainInterpreter
from rpgsim.game.map import GameMap
from rpgsim.game.question import Question
from rpgsim.game.random_stream import RandomStream
from rpgsim.game.recording import Playback, Recording
from rpgsim.game.rules import Rules
from rpgsim.game.state import GameState
from rpgsim.game.transfer import DARK_FRAMES, FADE_FRAMES, Transfer
from rpgsim.geometry import Cell
from rpgsim.scenario.edits import Edit
from rpgsim.scenario.keys import NO_KEYS, Keys
from rpgsim.scenario.scenario import Scenario


class Game:
    """It has its own random stream and no globals, so that two can run side by side."""

    def __init__(self, project: Project, scenario: Scenario | None = None) -> None:
        scenario = scenario or Scenario()
        self.frame = 0
        self.keys = NO_KEYS
        self.action_pressed = False
        """Whether the action key went down in this frame."""
        self.commands = scenario.commands
        self.commands_run = 0
        self.has_reader = scenario.choices is not None
        self.questions: list[Question] = []
        """Choices that wait for `answer`. The next frame takes the first option of any that are left."""
        self.ending: Ending | None = None
        self.transfer: Transfer | None = None
        self.darkness = 0.0
        """How far a transfer's fade has gone, from 0 to 1."""
        self.skipped_scripts: Counter[str] = Counter()
        self.assumptions: Counter[Assumption] = Counter()
        self.waits_left_out = 0
        """Messages, balloons and animations that a playtest would have waited for."""
        self.changed_actors: dict[int, Actor] = {}
        self.random: RandomStream = RandomStream(scenario.seed)
        self._reported: list[Happening] = []
        self._fade: Iterator[None] | None = None

        self.state: GameState = GameState(project.system.party_members, self.report)
        self.state.switches.update(scenario.switches)
        self.state.variables.update(scenario.variables)
        self.state.self_switches.update(scenario.self_switches)
        self.rules = Rules(project, scenario, self.state)
        self._adopt(project)
        self.interpreter = MainInterpreter(self)
        self.map: GameMap = GameMap(self, project.map(first_map(project, scenario)))
        self.player: GamePlayer = GamePlayer(self)
        self.vehicles: tuple[GameVehicle, ...] = tuple(GameVehicle(self, kind) for kind in VehicleKind)
        self._enter(self.map)
        for x, y in scenario.chasers:
            self.add_chaser(x, y)
        start = self.require_on_map(scenario.player, "player") if scenario.player else find_entrance(project, self.map)
        self.player.moveto(*start)
        self.player.refresh()

        self.scenario = replace(scenario, map=self.map.id, player=self.player.position)
        self.playback = Playback(scenario)
        self.recording: Recording | None = Recording(self.scenario)
        """`None` once the project has changed under the game, since no scenario could replay that."""
        self.happenings = self._take_reported()
        """What happened in the last frame, in order."""

    def update(self, keys: Keys | None = None) -> None:
        """Advance one frame. Without `keys`, the scenario's input is used. An ended game stays as it is."""
        self._make_due_edits()
        while self.questions:
            self.answer(self.playback.choices.popleft() if self.playback.choices else 0)
        if self.ending:
            self.happenings = []
            return
        scripted = next(self.playback.keys)
        keys = keys or scripted
        self.action_pressed = keys.action and not self.keys.action
        self.keys = keys
        self.frame += 1
        self.commands_run = 0
        if self.recording:
            self.recording.add_frame(keys)
        try:
            self._run_frame()
        except GameFaultError as fault:
            self.end(fault.ending)
        self.happenings = self._take_reported()

    def run(self, frames: int | None = None) -> Iterator[int]:
        """Play the scenario, yielding after each frame. It stops early if the game ends."""
        for _ in range(self.scenario.frames if frames is None else frames):
            before = self.frame
            self.update()
            if self.frame == before:
                return
            yield self.frame
        self._make_due_edits()

    def edit(self, edit: Edit) -> None:
        """Change the game between frames."""
        apply_edit(self, edit)
        if self.recording:
            self.recording.edits.append((self.frame, edit))

    def answer(self, option: int) -> None:
        """Answer the first of `questions`."""
        self.questions.pop(0).answer = option
        if self.recording:
            self.recording.choices.append(option)

    def reload(self, project: Project) -> None:
        """Go on in a newer save of the project. If it cannot be read, raise and change nothing."""
        old, data = self.map, project.map(self.map.id)
        _ = project.tileset(data.tileset_id), project.system, project.common_events, project.actors
        self.rules.take_scripts(project)
        self._adopt(project)
        self.recording = None
        self.drop_running_events()
        self.ending = None
        self._enter(GameMap(self, data))
        self.map.age = old.age
        for event in old.events.values():
            if event.id not in old.data.events and self.map.geometry.contains(*event.position):
                self.add_chaser(*event.position)
        self.player.moveto(min(self.player.x, data.width - 1), min(self.player.y, data.height - 1))
        self.player.refresh()

    def sprites(self) -> list[GameCharacter]:
        """Everyone to draw. Where depths are equal, the later is on top."""
        vehicles = (vehicle for vehicle in self.vehicles if vehicle.is_here)
        return [*self.map.events.values(), *vehicles, *reversed(self.player.followers.visible), self.player]

    def actor(self, actor_id: int) -> Actor:
        return self.changed_actors.get(actor_id) or self.project.actors.get(actor_id) or Actor()

    def set_party_member(self, actor_id: int, present: bool) -> None:
        party = self.state.party
        if not present:
            party[:] = [member for member in party if member != actor_id]
        elif actor_id not in party:
            party.append(actor_id)
        self.player.refresh()
        self.state.needs_refresh = True

    def add_chaser(self, x: int, y: int) -> GameEvent:
        self.require_on_map((x, y), "chaser")
        return self.map.add_event(added_chaser(max(self.map.events, default=0) + 1, x, y))

    def require_on_map(self, cell: Cell, what: str) -> Cell:
        geometry = self.map.geometry
        if not geometry.contains(*cell):
            raise RpgsimError(
                f"The {what} at {cell[0]},{cell[1]} is off {self.project.map_infos[self.map.id].label}, "
                f"whose cells run from 0,0 to {geometry.width - 1},{geometry.height - 1}."
            )
        return cell

    def drop_running_events(self) -> None:
        """Give the player back their turn, whatever held it."""
        self.interpreter = MainInterpreter(self)
        self.transfer, self._fade, self.darkness = None, None, 0.0
        self.questions.clear()
        self.map.starting.clear()
        for event in self.map.events.values():
            event.unlock()
            if event.move_route_forcing and event.move_route and not event.move_route.repeat:
                event.end_forced_route()
        if self.player.move_route_forcing:
            self.player.end_forced_route()
        self.player.followers.gathering = False

    def report(self, happening: Happening) -> None:
        self._reported.append(happening)

    def assume(self, assumption: Assumption) -> None:
        self.assumptions[assumption] += 1
        self.report(assumption)

    def skip_script(self, source: str) -> None:
        """A project's Ruby is never run, only counted."""
        self.skipped_scripts[source] += 1

    def end(self, ending: Ending) -> None:
        self.ending = ending
        self.report(ending)

    def _adopt(self, project: Project) -> None:
        self.project = project
        commons = project.common_events.values()
        self.autorun_common_events = [each for each in commons if each.trigger is CommonTrigger.AUTORUN]
        self.parallel_common_events = [each for each in commons if each.trigger is CommonTrigger.PARALLEL]

    def _take_reported(self) -> list[Happening]:
        reported, self._reported = self._reported, []
        return reported

    def _make_due_edits(self) -> None:
        edits = self.playback.edits
        while edits and edits[0][0] <= self.frame:
            frame, edit = edits.popleft()
            try:
                self.edit(edit)
            except RpgsimError as error:
                raise RpgsimError(f"The scenario's edit after frame {frame} can't be made. {error}") from error

    def _run_frame(self) -> None:
        if self._fade is not None:
            if next(self._fade, False) is None:
                return
            self._fade = None
        self.map.refresh_if_needed()
        self.interpreter.update()
        self._update_scenery()
        self.player.update()
        if self.map.touches.touching:
            self.map.touches.forget_parted()
        self.state.update_timer()
        if self.transfer and not self.ending:
            if self.transfer.fades and self.scenario.fades:
                self._fade = self._fade_through(self.transfer)
            else:
                self._perform(self.transfer)

    def _update_scenery(self) -> None:
        self.map.update()
        for vehicle in self.vehicles:
            vehicle.update()

    def _fade_through(self, transfer: Transfer) -> Iterator[None]:
        """Yields after each frame. Events move during the fades while the player cannot."""
        for frame in range(1, FADE_FRAMES + 1):
            self._run_fade_frame(frame / FADE_FRAMES)
            if frame == FADE_FRAMES:
                self._perform(transfer)
            yield
        for _ in range(DARK_FRAMES):
            yield
        for frame in reversed(range(FADE_FRAMES)):
            self._run_fade_frame(frame / FADE_FRAMES)
            yield

    def _run_fade_frame(self, darkness: float) -> None:
        self.darkness = darkness
        self.map.refresh_if_needed()
        self._update_scenery()

    def _perform(self, transfer: Transfer) -> None:
        self.report(Transferred(transfer.map_id, transfer.x, transfer.y))
        self.player.set_direction(transfer.direction)
        if transfer.map_id != self.map.id:
            self._enter(self._destination(transfer))
        self.player.moveto(transfer.x, transfer.y)
        self.transfer = None

    def _destination(self, transfer: Transfer) -> GameMap:
        prefix = f"{transfer.where} sends the player to map {transfer.map_id}"
        if transfer.map_id not in self.project.map_infos:
            raise GameFaultError(EndKind.ERROR, f"{prefix}, which does not exist. Choose the destination again.")
        try:
            return GameMap(self, self.project.map(transfer.map_id))
        except RpgsimError as error:
            raise GameFaultError(EndKind.ERROR, f"{prefix}. {error}") from error

    def _enter(self, game_map: GameMap) -> None:
        self.map = game_map
        for character in (self.player, *self.player.followers, *self.vehicles):
            character.map = game_map
        for vehicle in self.vehicles:
            vehicle.refresh()
        game_map.populate()


def first_map(project: Project, scenario: Scenario) -> int:
    chosen = scenario.map if scenario.map is not None else project.opened_map_id
    if chosen is not None:
        return project.find_map(chosen)
    if project.system.start_map_id in project.map_infos:
        return project.system.start_map_id
    # A project in progress may have no start position yet.
    for _, info in project.map_tree():
        return info.id
    raise RpgsimError(f"{project.root} has no maps.")
