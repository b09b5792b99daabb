"""Which part of the map each picture of a GIF shows."""

from rpgsim.data.records import Map
from rpgsim.draw.view import View
from rpgsim.game.game import Game

_LARGEST, _FOLLOWING, _LEAST_WIDTH = (960, 672), (800, 544), 480
_WHOLE_MAP_CELLS, _FOLLOWING_CELL = (32, 16), 32


class Framing:
    """The camera of a GIF.

    It shows a small map whole. On a large one it holds still while it can, since each scroll makes the file larger.
    """

    def __init__(self, first_map: Map) -> None:
        cell = _cell_to_fit(first_map, _LARGEST)
        self.size = (max(first_map.width * cell, _LEAST_WIDTH), first_map.height * cell) if cell else _FOLLOWING
        self._map: Map | None = None
        self._centre = self._aim = (0.0, 0.0)

    def view(self, game: Game) -> View:
        data = game.map.data
        if cell := _cell_to_fit(data, self.size):
            return View.centred_on(data.width / 2, data.height / 2, cell, self.size)
        is_new, self._map = data is not self._map, data
        player = game.player.real_x + 0.5, game.player.real_y + 0.5
        # A view of one cell has just the repeat that is nearest to it, so the camera never jumps at a seam.
        ((x, y), *_) = View.centred_on(*self._aim, 1, (1, 1)).repeats(data, *player)
        columns, rows = (side / _FOLLOWING_CELL for side in self.size)
        if is_new or abs(x - self._aim[0]) > columns / 3 or abs(y - self._aim[1]) > rows / 3:
            self._aim = (
                x if data.loop_x else _inside(x, columns, data.width),
                y if data.loop_y else _inside(y, rows, data.height),
            )
        self._centre = (
            self._aim if is_new else (_glide(self._centre[0], self._aim[0]), _glide(self._centre[1], self._aim[1]))
        )
        return View.centred_on(*self._centre, _FOLLOWING_CELL, self.size)


def _cell_to_fit(data: Map, size: tuple[int, int]) -> int | None:
    return next(
        (cell for cell in _WHOLE_MAP_CELLS if data.width * cell <= size[0] and data.height * cell <= size[1]),
        None,
    )


def _inside(centre: float, in_sight: float, length: int) -> float:
    """The nearest centre that shows nothing beyond the map."""
    return length / 2 if length <= in_sight else min(max(centre, in_sight / 2), length - in_sight / 2)


def _glide(now: float, aim: float) -> float:
    return aim if abs(aim - now) < 1 else (now + aim) / 2
