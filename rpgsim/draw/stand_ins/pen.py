"""Outlined shapes for drawings that stretch to any size."""

from pygame import Rect, Surface, draw

from rpgsim.draw.pictures import Colour, blank
from rpgsim.draw.stand_ins.textures import shade

Point = tuple[float, float]

WOOD = (176, 126, 76)
STONE = (158, 160, 166)
IRON = (98, 102, 116)
LEAVES = (66, 132, 72)
LINEN = (240, 236, 226)
GLASS = (160, 208, 234)
DARK = (38, 32, 44)
RED = (198, 74, 74)
BLUE = (88, 122, 192)
GOLD = (232, 186, 72)
FIRE = (248, 140, 44)

_OUTLINE = -0.6


class Pen:
    """Draws on a blank picture of `width` by `height` units, `zoom` px to a unit.

    A coordinate counts units from the left or top, or if negative from the right or bottom. A float is a share of the
    whole, so 1.0 is the far edge. Boxes are given as left, top, right, bottom.
    """

    def __init__(self, width: int, height: int, zoom: float = 1) -> None:
        self.width, self.height, self._zoom = width, height, zoom
        self._surface = blank((round(width * zoom), round(height * zoom)))

    @property
    def picture(self) -> Surface:
        return self._surface.premul_alpha()

    def patch(self, colour: tuple[int, ...], *box: float, radius: int = 0) -> None:
        """A box with no outline."""
        draw.rect(self._surface, colour, self._rect(*box), border_radius=round(radius * self._zoom))

    def box(self, colour: Colour, *box: float, radius: int = 1) -> None:
        self.patch(shade(colour, _OUTLINE), *box, radius=radius)
        inside = self._rect(*box).inflate(-2, -2)
        draw.rect(self._surface, colour, inside, border_radius=round(max(radius - 1, 0) * self._zoom))

    def spot(self, colour: tuple[int, ...], *box: float, width: int = 0) -> None:
        """An oval with no outline, or with `width` only its rim."""
        draw.ellipse(self._surface, colour, self._rect(*box), width)

    def oval(self, colour: Colour, *box: float) -> None:
        self.spot(shade(colour, _OUTLINE), *box)
        draw.ellipse(self._surface, colour, self._rect(*box).inflate(-2, -2))

    def shape(self, colour: Colour, *points: Point) -> None:
        corners = [self._point(*point) for point in points]
        draw.polygon(self._surface, colour, corners)
        draw.polygon(self._surface, shade(colour, _OUTLINE), corners, 1)

    def line(self, colour: Colour, *points: Point, width: int = 1) -> None:
        draw.lines(self._surface, colour, False, [self._point(*point) for point in points], round(width * self._zoom))

    def _rect(self, *box: float) -> Rect:
        (left, top), (right, bottom) = self._point(*box[:2]), self._point(*box[2:])
        return Rect(left, top, right - left, bottom - top)

    def _point(self, x: float, y: float) -> tuple[int, int]:
        return self._pixel(x, self.width), self._pixel(y, self.height)

    def _pixel(self, coordinate: float, whole: int) -> int:
        units = coordinate * whole if isinstance(coordinate, float) else coordinate + whole * (coordinate < 0)
        return round(units * self._zoom)
