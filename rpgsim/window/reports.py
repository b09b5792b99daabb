"""Events' reports, kept fresh without asking for all of them in every frame."""

from rpgsim.analysis.event_report import EventReport, report_event
from rpgsim.game.event import GameEvent
from rpgsim.window.playtest import Playtest

_FRESH_FRAMES = 15
_CELLS_A_ROUND = 50_000
"""A report on an active chaser floods the whole map, so the larger the map, the fewer are made at once."""


class Reports:
    def __init__(self, playtest: Playtest) -> None:
        self._playtest = playtest
        self._made: dict[GameEvent, tuple[int, EventReport]] = {}
        self._made_for: object = None

    def of(self, events: list[GameEvent]) -> list[EventReport | None]:
        """The stalest are renewed. `None` stands for one that has not had its turn yet."""
        playtest, game = self._playtest, self._playtest.game
        if self._made_for != (playtest.revision, game.map):
            self._made_for, self._made = (playtest.revision, game.map), {}
        # While the game runs, words that changed in every frame could not be read.
        oldest = game.frame - (_FRESH_FRAMES if playtest.can_advance and not playtest.paused else 0)
        stale = sorted((event for event in events if self._frame(event) < max(oldest, 0)), key=self._frame)
        costly = [event for event in stale if event.chases][
            : max(_CELLS_A_ROUND // game.map.geometry.size, 1)
        ]
        for event in (*costly, *(event for event in stale if not event.chases)):
            self._made[event] = game.frame, report_event(event)
        return [self._made[event][1] if event in self._made else None for event in events]

    def _frame(self, event: GameEvent) -> int:
        return self._made[event][0] if event in self._made else -1
