"""The `race` overlay: who gets to each cell first."""

import numpy as np

from rpgsim.draw import theme
from rpgsim.draw.overlays.areas import AreaStyle, Pattern
from rpgsim.draw.overlays.description import Description
from rpgsim.draw.overlays.layers import Layer
from rpgsim.game.game import Game
from rpgsim.lab.goals import chasers_of
from rpgsim.lab.race import race

_PLAYER_FIRST = AreaStyle(theme.BLUE, Pattern.LEVEL, tint=0.25)
_CHASER_FIRST = AreaStyle(theme.PINK, Pattern.UPRIGHT, tint=0.2)
_CELLS_A_FRAME = 150
"""The whole map is flooded once for each runner, so a running game earns a new estimate at this rate."""

RACE = Description(
    "Who gets there first",
    "An estimate, as if the player and every chaser took the shortest way to each cell. It knows nothing of lures or "
    "doors, or of a stock chaser that sticks.",
    (_PLAYER_FIRST.entry("The player is first (an estimate)"), _CHASER_FIRST.entry("A chaser is first (an estimate)")),
)


class LiveRace:
    """The two areas on one map, worked out again when somebody has moved."""

    def __init__(self) -> None:
        self._layers: list[Layer] = []
        self._found_for: object = None
        self._due = 0

    def layers(self, game: Game, running: bool, dash: bool) -> list[Layer]:
        if running and game.frame < self._due:
            return self._layers
        geometry, runners = game.map.geometry, (game.player, *chasers_of(game))
        paces = [(each.index, each.move_speed, each.move_frequency, each.through) for each in runners]
        if (standing := (paces, game.map.occupancy.version, dash)) != self._found_for:
            self._found_for, self._due = standing, game.frame + len(runners) * geometry.size // _CELLS_A_FRAME
            times = race(game, dash)
            is_first = times.player < times.chasers
            self._layers = [
                _PLAYER_FIRST.layer(geometry, is_first),
                _CHASER_FIRST.layer(geometry, np.isfinite(times.player) & ~is_first),
            ]
        return self._layers
