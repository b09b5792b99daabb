"""Running event command lists, each as a coroutine that yields once for each frame that it pauses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rpgsim.data.records import EventCommand
from rpgsim.game.happenings import EndKind, GameFaultError
from rpgsim.game.interpreter.commands import HANDLERS
from rpgsim.game.interpreter.list_run import ListRun

if TYPE_CHECKING:
    from rpgsim.game.game import Game

MAX_COMMANDS_PER_FRAME = 10_000
MAX_DEPTH = 100
_FINISHED = object()


class Interpreter:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.busy = False
        self.runs: list[ListRun] = []
        """The list being run, after the lists that called it."""
        self._coroutine: Iterator[None] = iter(())

    def begin(self, commands: Sequence[EventCommand], source: str, event_id: int = 0) -> None:
        """Take a list. It starts to run at the next resume."""
        self.runs = [ListRun(self, commands, source, event_id)]
        self._coroutine = self._run(self.runs[0])
        self.busy = True

    def resume(self) -> None:
        if self.busy and next(self._coroutine, _FINISHED) is _FINISHED:
            self.busy = False

    def repeat(self, commands: Sequence[EventCommand], source: str, event_id: int = 0) -> None:
        """A parallel process's turn."""
        if not self.busy:
            self.begin(commands, source, event_id)
        self.resume()

    def call(self, run: ListRun) -> Iterator[None]:
        if len(self.runs) >= MAX_DEPTH:
            raise self.runs[-1].fault(f"nests common events {MAX_DEPTH} deep, which crashes the game")
        self.runs.append(run)
        yield from self._run(run)
        self.runs.pop()

    def _run(self, run: ListRun) -> Iterator[None]:
        game = self.game
        while run.index < len(run.commands):
            game.commands_run += 1
            if game.commands_run > MAX_COMMANDS_PER_FRAME:
                raise GameFaultError(EndKind.HANG, _describe_hang(run))
            command = run.commands[run.index]
            handler = HANDLERS.get(command.code)
            if handler and (pauses := handler(run, command.parameters)) is not None:
                yield from pauses
            run.index += 1
        # Every list pauses once at its end, so a parallel one without waits runs every second frame.
        yield


class MainInterpreter(Interpreter):
    """Runs the events that hold the player, one at a time."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.repeating: dict[str, bool] = {}
        """The events that have come round again without the player's having had a turn, and if they are Autoruns."""
        self.repeating_since = 0
        self._launched: set[int] = set()
        self._turn_at_last_launch = 0
        self._event_to_unlock = 0

    def update(self) -> None:
        while True:
            self.resume()
            if self.busy:
                return
            if event := self.game.map.events.get(self._event_to_unlock):
                event.unlock()
            self._event_to_unlock = 0
            if not self.launch():
                return

    def launch(self) -> bool:
        """Take the list of the first starting event, or else of an autorun common event."""
        game = self.game
        game.map.refresh_if_needed()
        if not game.commands:
            return False
        if starting := game.map.starting:
            event = next(event for event in game.map.events.values() if event in starting)
            starting.remove(event)
            assert event.page is not None
            self._launch(event.page.commands, event.source, event.id, autorun=event.runs_by_itself)
            return True
        for common in game.autorun_common_events:
            if common.switch_id in game.state.switches:
                self._launch(common.commands, common.label, 0, autorun=True)
                return True
        return False

    def _launch(self, commands: Sequence[EventCommand], source: str, event_id: int, *, autorun: bool) -> None:
        self.begin(commands, source, event_id)
        self._event_to_unlock = event_id
        if self._turn_at_last_launch != self.game.player.last_turn:
            self._turn_at_last_launch = self.game.player.last_turn
            self._launched.clear()
        if id(commands) not in self._launched:
            self._launched.add(id(commands))
            self.repeating.clear()
        else:
            self.repeating_since = self.repeating_since if self.repeating else self.game.frame
            self.repeating[source] = autorun


def _describe_hang(run: ListRun) -> str:
    return (
        f"{run.where} is in a loop that never pauses: over {MAX_COMMANDS_PER_FRAME:,} commands ran in one frame. "
        "Put a Wait in the loop. rpgsim skips script calls, so one that would end the loop has no effect here."
    )
