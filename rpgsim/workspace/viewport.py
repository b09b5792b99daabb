"""The user's zoom and pan. The game's own camera, which decides who is awake, is not affected."""

from rpgsim.draw.view import ZOOM_STEPS, View
from rpgsim.game.game import Game

Point = tuple[float, float]
_USUAL_CELL = 32
_LEAST_FITTED_CELL = 24
"""A map that would have to be drawn smaller than this is followed instead."""


class Viewport:
    """Makes each frame's `View`. It follows the player until the user pans."""

    def __init__(self) -> None:
        self.size = (1, 1)
        self.scale = 1.0
        self._cell: int | None = None
        """The zoom that the user chose, if any."""
        self._fitted = False
        self._centre: Point | None = None
        """Where the user has panned to. `None` follows the player."""

    def view(self, game: Game) -> View:
        cell = self._cell_size(game)
        return View.centred_on(*(self._centre or self._centre_on_player(game, cell)), cell, self.size)

    def reset(self) -> None:
        self._cell, self._fitted, self._centre = None, False, None

    def follow(self) -> None:
        self._centre = None

    def fit(self) -> None:
        self._cell, self._fitted, self._centre = None, True, None

    def zoom(self, game: Game, steps: int, around: Point | None = None) -> None:
        """Step through the zooms. The map point under the pixel `around` stays under it."""
        before = self.view(game)
        cell = ZOOM_STEPS[max(0, min(ZOOM_STEPS.index(before.cell) + steps, len(ZOOM_STEPS) - 1))]
        self._cell, self._fitted = cell, False
        if cell <= self._fitting_cell(game):
            self._centre = None
        elif around is not None:
            x, y = before.to_map(around)
            self._look_at(game, x + (self.size[0] / 2 - around[0]) / cell, y + (self.size[1] / 2 - around[1]) / cell)

    def pan(self, game: Game, by: Point) -> None:
        view = self.view(game)
        x, y = self._centre or self._centre_on_player(game, view.cell)
        self._look_at(game, x - by[0] / view.cell, y - by[1] / view.cell)

    def in_sight(self, game: Game, x: float, y: float) -> bool:
        view = self.view(game)
        pixels = (view.to_px(*point) for point in view.repeats(game.map.data, x + 0.5, y + 0.5))
        return any(0 <= left < self.size[0] and 0 <= top < self.size[1] for left, top in pixels)

    def reveal(self, game: Game, x: float, y: float) -> None:
        if not self.in_sight(game, x, y):
            self._centre = self._centre_on(game, x, y, self._cell_size(game))

    def close_in(self, game: Game, x: float, y: float, cell: int) -> None:
        self._cell, self._fitted = self._step_at_most(cell * self.scale), False
        self._look_at(game, x + 0.5, y + 0.5)

    def _look_at(self, game: Game, x: float, y: float) -> None:
        data = game.map.data
        self._centre = (
            x if data.loop_x else max(0, min(x, data.width)),
            y if data.loop_y else max(0, min(y, data.height)),
        )

    def _cell_size(self, game: Game) -> int:
        if self._cell is not None:
            return self._cell
        fitting = self._fitting_cell(game)
        if self._fitted or fitting >= self._step_at_most(_LEAST_FITTED_CELL * self.scale):
            return fitting
        return self._step_at_most(_USUAL_CELL * self.scale)

    def _fitting_cell(self, game: Game) -> int:
        data = game.map.data
        return self._step_at_most(min(self.size[0] / data.width, self.size[1] / data.height))

    @staticmethod
    def _step_at_most(cell: float) -> int:
        return max((step for step in ZOOM_STEPS if step <= cell), default=ZOOM_STEPS[0])

    def _centre_on_player(self, game: Game, cell: int) -> Point:
        return self._centre_on(game, game.player.real_x, game.player.real_y, cell)

    def _centre_on(self, game: Game, x: float, y: float, cell: int) -> Point:
        """As near as the map's edges allow."""
        data = game.map.data
        return (
            _follow_along(x + 0.5, data.width, self.size[0] / cell, data.loop_x),
            _follow_along(y + 0.5, data.height, self.size[1] / cell, data.loop_y),
        )


def _follow_along(position: float, length: int, in_sight: float, loops: bool) -> float:
    if length <= in_sight:
        return length / 2
    return position if loops else max(in_sight / 2, min(position, length - in_sight / 2))
