"""One event's side of an A* chase: when it applies, which step to take, and what to do in a jam."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import islice
from typing import TYPE_CHECKING, Self

from rpgsim.data.codes import Trigger
from rpgsim.game.characters.character_base import GameCharacterBase
from rpgsim.game.chase.giving_way import PUSH_FRAMES
from rpgsim.game.chase.navigator import CROWDED, EXACT_CELLS, Navigator, NoGuide, Seeker
from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import BIT, OFF_MAP, toward
from rpgsim.search.field import Field, by_preference, follow

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent

JAM_FRAMES = 60
_NO_ROUTE = NoGuide.NO_ROUTE


class Pursuit:
    """What one event remembers of its chase. A new page brings a new one."""

    __slots__ = (
        "_blocked_at", "_blocked_since", "_detour_until", "_event", "_field", "detour", "gave_up", "has_begun",
        "has_route", "pushed_at", "pushed_since", "rest_frames",
    )  # fmt: skip

    def __init__(self, event: GameEvent) -> None:
        self._event = event
        self.has_begun = False
        """Whether A* has had a turn. From then on the event gives way."""
        self.has_route = False
        """Whether the last search found a route. That keeps the event awake off screen."""
        self.gave_up = False
        """Whether the last search found only a route that is too long."""
        self.detour: dict[int, tuple[int, int]] = {}
        """The way round a jam: from each cell on it, the direction and the next cell."""
        self._detour_until = 0
        """The detour is dropped once the ordinary route costs less than this."""
        self._field: Field | None = None
        self._blocked_at = OFF_MAP
        self._blocked_since = 0
        self.pushed_at = OFF_MAP
        """The cell on which somebody has been pushing against it since frame `pushed_since`."""
        self.pushed_since = 0
        self.rest_frames = 0
        """How much longer it stands aside, having given way."""

    def clone(self, event: GameEvent) -> Self:
        twin = shallow_copy(self)
        twin._event, twin.detour = event, self.detour.copy()
        return twin

    def state_key(self) -> Hashable:
        """All of it that can bear on a later step, with ages in place of frame numbers."""
        now = self._event.game.frame
        blocked = self._blocked_at != OFF_MAP and (self._blocked_at, min(now - self._blocked_since, JAM_FRAMES))
        pushed = self.pushed_at != OFF_MAP and (self.pushed_at, min(now - self.pushed_since, PUSH_FRAMES))
        detour = (self._detour_until, *self.detour.items()) if self.detour else None
        return self.has_begun, self.has_route, self.rest_frames, blocked, pushed, detour

    @property
    def applies(self) -> bool:
        """Whether A* may steer the event at all."""
        event, rules = self._event, self._event.game.rules
        if event.through or event.is_in_cutscene or not rules.astar or rules.switched_off:
            return False
        return event.guard is not None or rules.chooses(event.tags)

    @property
    def give_up(self) -> int | None:
        """The most steps that the event's route may have."""
        event = self._event
        return (event.guard.tags if event.guard else event.tags).give_up or event.game.rules.give_up

    @property
    def blocked(self) -> bool:
        """Whether its last planned step failed."""
        return self._blocked_at == self._event.cell != OFF_MAP

    def planned_cells(self, limit: int | None = None) -> list[int]:
        """The cells ahead, or the first `limit` of them, as of the event's last decision. Asking changes nothing."""
        cell = self._event.cell
        if self._field is None or cell == OFF_MAP or not self.applies:
            return []
        cells = []
        while cell in self.detour:
            cells.append(cell := self.detour[cell][1])
        return cells[:limit] or [there for _, there in islice(follow(self._field, cell), limit)]

    def start_afresh(self) -> None:
        """Forget the plan, for another goal."""
        self.detour, self._field, self._blocked_at = {}, None, OFF_MAP

    def step_toward(self, target: GameCharacterBase) -> bool:
        """Take this turn's step. Returns False to leave the turn to the stock engine."""
        event = self._event
        if not self.applies:
            return False
        self.has_begun = True
        sx, sy = event.offset_from(target)
        if abs(sx) + abs(sy) > 1:
            return self.head_for(target.cell, sx, sy, event.map.chase.navigator_for(event), self.give_up)
        # Without Event Touch it keeps the engine's dice, and so mills about.
        if event.trigger is Trigger.EVENT_TOUCH:
            event.try_in_turn(toward(sx, sy))
        return event.trigger is Trigger.EVENT_TOUCH

    def seeker(self) -> Seeker:
        """What a navigator needs to know of the event in this frame."""
        event = self._event
        party = event.game.player.party_cells() if event.party_blocks else None
        return Seeker(event.cell, event.game.frame, event.map.occupancy.crowd(event.gait), party)

    def head_for(self, goal: int, sx: int, sy: int, navigator: Navigator, give_up: int | None) -> bool:
        """Try a step toward the goal, from which the event is offset by sx, sy. Returns whether there is a route."""
        event = self._event
        on_map = event.cell != OFF_MAP != goal
        joined = on_map and navigator.has_route(event.map.chase.wall_map(event.gait), event.cell, goal)
        field = navigator.guide(self.seeker(), abs(sx) + abs(sy), give_up) if joined else _NO_ROUTE
        if field is _NO_ROUTE:
            self.gave_up = joined
            if self.has_route:
                self.has_route, self._field, self.detour = False, None, {}
            return False
        self.has_route, self.gave_up = True, False
        if isinstance(field, NoGuide) or not (steps := field.next_steps(event.cell)):
            event.move_succeed = False
            return True
        self._field = field
        self._take(self._choose(navigator, field, steps, sx, sy))
        return True

    def _choose(self, navigator: Navigator, field: Field, steps: dict[int, int], sx: int, sy: int) -> int:
        event = self._event
        if self.detour and not self._keeps_to_detour(field):
            self.detour = {}
        if self.detour:
            direction, there = self.detour[event.cell]
            steps = {direction: there}
        directions = by_preference(steps, sx, sy) if len(steps) > 1 else [*steps]
        for direction in directions:
            if not event.is_blocked_at(steps[direction]):
                return direction
        if self._blocked_at == event.cell and event.game.frame - self._blocked_since >= JAM_FRAMES:
            self._blocked_at = OFF_MAP
            return self._leave_jam(navigator, field, abs(sx) + abs(sy)) or directions[0]
        return directions[0]

    def _keeps_to_detour(self, field: Field) -> bool:
        cell = self._event.cell
        if cell not in self.detour or field.cost_in_steps(cell) < self._detour_until:
            return False
        return bool(self._event.map.chase.wall_map(self._event.gait).edges.flat[cell] & BIT[self.detour[cell][0]])

    def _leave_jam(self, navigator: Navigator, field: Field, distance: int) -> int | None:
        """Take a way round, however long. If there is none, a random step may let the blocker by."""
        event = self._event
        self.detour = {}
        free = event.free_directions()
        if not free:
            return None
        way_round = navigator.way_round(self.seeker(), distance)
        cell = event.cell
        for direction, there in islice(follow(way_round, cell), EXACT_CELLS) if way_round else ():
            self.detour[cell], cell = (direction, there), there
        # An old flood may lead to the very cell that the chaser is on, which is no way round either.
        if not self.detour:
            return free[event.game.random.below(len(free))]
        # The blocker's leaving is not enough to turn the chaser back, or a pacing guard would keep it dithering.
        self._detour_until = field.cost_in_steps(event.cell) - (CROWDED - 1)
        return self.detour[event.cell][0]

    def _take(self, direction: int) -> None:
        event = self._event
        event.move_straight(direction)
        if event.move_succeed:
            self._blocked_at = self.pushed_at = OFF_MAP
        elif self._blocked_at != event.cell:
            self._blocked_at, self._blocked_since = event.cell, event.game.frame
