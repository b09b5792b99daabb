"""Events' reports, kept fresh without asking for all of them in every frame."""

from rpgsim.analysis.events.event_report import EventReport, report_event
from rpgsim.game.characters.event import GameEvent
from rpgsim.workspace.playtest import Playtest

_FRESH_FRAMES = 15
_CELLS_A_ROUND, _CELLS_A_FRAME = 50_000, 8_000


class Reports:
    """A cache of `EventReport`s for the current map, renewed a few at a time."""

    def __init__(self, playtest: Playtest) -> None:
        self._playtest = playtest
        self._made: dict[GameEvent, tuple[int, EventReport]] = {}
        self._made_for: object = None
        self._rest_until = 0

    def of(self, events: list[GameEvent]) -> list[EventReport | None]:
        """The stalest are renewed. `None` stands for one that has not had its turn yet."""
        playtest, game = self._playtest, self._playtest.game
        if self._made_for != (playtest.revision, game.map):
            self._made_for, self._made, self._rest_until = (playtest.revision, game.map), {}, 0
        # While the game runs, words that changed in every frame could not be read.
        oldest = game.frame - (_FRESH_FRAMES if playtest.is_running else 0)
        stale = sorted((event for event in events if self._frame(event) < max(oldest, 0)), key=self._frame)
        cheap = [event for event in stale if not event.is_chaser]
        for event in (*cheap, *self._affordable([event for event in stale if event.is_chaser])):
            self._made[event] = game.frame, report_event(event)
        return [self._made[event][1] if event in self._made else None for event in events]

    def _affordable(self, chasers: list[GameEvent]) -> list[GameEvent]:
        """A report on a cut-off chaser floods the whole map. The larger that is, the fewer and rarer they are."""
        game = self._playtest.game
        if not chasers or (self._playtest.is_running and game.frame < self._rest_until and chasers[0] in self._made):
            return []
        size = game.map.geometry.size
        self._rest_until = game.frame + size // _CELLS_A_FRAME
        return chasers[: max(_CELLS_A_ROUND // size, 1)]

    def _frame(self, event: GameEvent) -> int:
        return self._made[event][0] if event in self._made else -1
