"""From keys going down and up to the keys that each game frame sees."""

from collections import deque
from dataclasses import replace

import pygame

from rpgsim.geometry import DOWN, LEFT, RIGHT, UP
from rpgsim.scenario.keys import Keys

ARROWS = {pygame.K_DOWN: DOWN, pygame.K_LEFT: LEFT, pygame.K_RIGHT: RIGHT, pygame.K_UP: UP}
ACTION_KEYS = frozenset((pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_z))
_DASH_KEYS = frozenset((pygame.K_LSHIFT, pygame.K_RSHIFT))
_THROUGH_KEYS = frozenset((pygame.K_LCTRL, pygame.K_RCTRL))
_MOST_WAITING = 4


class GameKeys:
    """Every press is seen by at least one frame, even if the key is up again before that frame runs."""

    def __init__(self) -> None:
        self._held: dict[int, None] = {}
        """In the order in which they went down, since the latest arrow wins."""
        self._presses: deque[Keys] = deque(maxlen=_MOST_WAITING)
        self._action_was_down = False

    def press(self, key: int) -> None:
        if key in self._held:
            return
        self._held[key] = None
        if key in ARROWS or key in ACTION_KEYS:
            self._presses.append(replace(self._now(), action=key in ACTION_KEYS))

    def release(self, key: int) -> None:
        self._held.pop(key, None)

    def release_all(self) -> None:
        self._held.clear()

    def keep_latest_press(self) -> None:
        """While the game stands still, presses must not pile up."""
        while len(self._presses) > 1:
            self._presses.popleft()

    def next_frame(self) -> Keys:
        if not self._presses:
            keys = self._now()
        elif self._presses[0].action and self._action_was_down:
            # The game acts when the key goes down, so it has to see it up between two presses.
            keys = replace(self._presses[0], action=False)
        else:
            keys = self._presses.popleft()
        self._action_was_down = keys.action
        return keys

    def _now(self) -> Keys:
        held = self._held
        return Keys(
            direction=next((ARROWS[key] for key in reversed(held) if key in ARROWS), 0),
            dash=not _DASH_KEYS.isdisjoint(held),
            action=not ACTION_KEYS.isdisjoint(held),
            through=not _THROUGH_KEYS.isdisjoint(held),
        )
