"""The game's own 17x13 camera. It decides who is awake; the user's view is something else."""

from typing import Self

from rpgsim.data.records import Map, Parallax
from rpgsim.game.copying import shallow_copy
from rpgsim.geometry import DELTA

SCREEN_WIDTH, SCREEN_HEIGHT = 17, 13
AWAKE_COLUMNS, AWAKE_ROWS = 12, 8
"""How far from the screen's centre an event still moves by itself."""


class CameraAxis:
    """The camera's x or its y, which follow the same rules."""

    def __init__(self, length: int, screen: int, loops: bool) -> None:
        self.position = 0.0
        """The map coordinate of the screen's left or top edge."""
        self.parallax = 0.0
        self.parallax_loops = False
        self.centre = screen // 2
        self._length = length
        self._last = length - screen
        self._loops = loops

    def on_screen(self, coordinate: float) -> float:
        if self._loops and coordinate < self.position - self._last // 2:
            return coordinate - self.position + self._length
        return coordinate - self.position

    def centre_on(self, coordinate: int) -> None:
        aim = coordinate - self.centre
        if not self._loops:
            aim = max(0, min(aim, self._last))
        self.position = float(aim % self._length)
        self.parallax = float(aim)

    def scroll(self, tiles: float) -> None:
        if self._loops:
            self.position = (self.position + (tiles if tiles > 0 else self._length + tiles)) % self._length
            self.parallax += tiles if self.parallax_loops else 0
        else:
            before = self.position
            self.position = float(min(before + tiles, self._last) if tiles > 0 else max(before + tiles, 0))
            self.parallax += self.position - before

    def follow(self, old: float, new: float) -> None:
        before, after = self.on_screen(old), self.on_screen(new)
        if after > max(before, self.centre) or after < min(before, self.centre):
            self.scroll(after - before)


class Camera:
    """Where the game's screen is, and any Scroll Map that is moving it."""

    def __init__(self, data: Map) -> None:
        self.across = CameraAxis(data.width, SCREEN_WIDTH, data.loop_x)
        self.along = CameraAxis(data.height, SCREEN_HEIGHT, data.loop_y)
        self.change_parallax(data.parallax)
        self._scroll_direction = 0
        self._scroll_left = 0.0
        self._scroll_pace = 0.0

    def clone(self) -> Self:
        twin = shallow_copy(self)
        twin.across, twin.along = shallow_copy(self.across), shallow_copy(self.along)
        return twin

    @property
    def x(self) -> float:
        return self.across.position

    @property
    def y(self) -> float:
        return self.along.position

    @property
    def parallax_x(self) -> float:
        return self.across.parallax

    @property
    def parallax_y(self) -> float:
        return self.along.parallax

    @property
    def scrolling(self) -> bool:
        return self._scroll_left > 0

    def is_near(self, real_x: float, real_y: float) -> bool:
        return (
            abs(self.across.on_screen(real_x) - self.across.centre) <= AWAKE_COLUMNS
            and abs(self.along.on_screen(real_y) - self.along.centre) <= AWAKE_ROWS
        )

    def centre_on(self, x: int, y: int) -> None:
        self.across.centre_on(x)
        self.along.centre_on(y)

    def change_parallax(self, parallax: Parallax) -> None:
        self.parallax = parallax
        for axis, loops in ((self.across, parallax.loop_x), (self.along, parallax.loop_y)):
            if axis.parallax_loops and not loops:
                axis.parallax = 0.0
            axis.parallax_loops = loops

    def start_scroll(self, direction: int, tiles: int, speed: int) -> None:
        self._scroll_direction, self._scroll_left, self._scroll_pace = direction, tiles, 2**speed / 256

    def update(self) -> None:
        if self._scroll_left > 0:
            self._update_scroll()
        if self.parallax.loop_x:
            self.across.parallax += self.parallax.speed_x / 64
        if self.parallax.loop_y:
            self.along.parallax += self.parallax.speed_y / 64

    def _update_scroll(self) -> None:
        before = self.x, self.y
        for axis, sign in zip((self.across, self.along), DELTA.get(self._scroll_direction, (0, 0)), strict=True):
            if sign:
                axis.scroll(sign * self._scroll_pace)
        self._scroll_left = 0 if (self.x, self.y) == before else self._scroll_left - self._scroll_pace
