"""The `race` overlay: who gets to each cell first."""

import numpy as np

from rpgsim.draw import theme
from rpgsim.draw.overlays.areas import AreaStyle, Pattern
from rpgsim.draw.overlays.description import Description
from rpgsim.draw.overlays.layers import Layer
from rpgsim.draw.patience import Patience
from rpgsim.game.game import Game
from rpgsim.geometry import Geometry
from rpgsim.lab.goals import chasers_of
from rpgsim.lab.race import Race, RaceUnderWay

_PLAYER_FIRST = AreaStyle(theme.BLUE, Pattern.LEVEL, tint=0.25)
_CHASER_FIRST = AreaStyle(theme.PINK, Pattern.UPRIGHT, tint=0.2)
_CELLS_A_FRAME = 150
"""A running game earns a new estimate at this rate, counting the whole map once for each runner."""
_CELLS_AT_A_TIME = 1_000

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
        self._under_way: RaceUnderWay | None = None

    def layers(self, game: Game, running: bool, dash: bool, patience: Patience) -> list[Layer]:
        """The last estimate stays on show until the next is whole."""
        if self._under_way is None and not (running and game.frame < self._due):
            self._begin_if_moved(game, dash)
        while self._under_way and patience.lasts:
            with patience.spending():
                if self._under_way.advance(_CELLS_AT_A_TIME):
                    self._layers, self._under_way = _areas(game.map.geometry, self._under_way.result()), None
        return self._layers

    def _begin_if_moved(self, game: Game, dash: bool) -> None:
        runners = game.player, *chasers_of(game)
        paces = [(each.index, each.move_speed, each.move_frequency, each.through) for each in runners]
        if (standing := (paces, game.map.occupancy.version, dash)) != self._found_for:
            self._found_for, self._due = standing, game.frame + len(runners) * game.map.geometry.size // _CELLS_A_FRAME
            self._under_way = RaceUnderWay(game, dash)


def _areas(geometry: Geometry, times: Race) -> list[Layer]:
    is_first = times.player < times.chasers
    return [
        _PLAYER_FIRST.layer(geometry, is_first),
        _CHASER_FIRST.layer(geometry, np.isfinite(times.player) & ~is_first),
    ]
