"""The picture behind the tiles.

A view shows it as the engine would if its screen were that view, which for the game's own screen is exact.
"""

import math
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from rpgsim.data.records import Map, Parallax
from rpgsim.draw.art import Art
from rpgsim.draw.pictures import OVER, TILE, scaled
from rpgsim.draw.stand_ins.props import stand_in_sky
from rpgsim.draw.view import View

_LEAST_SIDE = 128
"""A smaller image is repeated in advance, or filling the screen would take thousands of blits."""


@dataclass(frozen=True, slots=True)
class ParallaxState:
    """A parallax at one moment of a game."""

    settings: Parallax
    position: tuple[float, float] = (0, 0)
    """How far the parallax has scrolled and drifted, in cells."""
    camera: tuple[float, float] = (0, 0)
    """Where the game's camera is meanwhile."""


class ParallaxLayer:
    """Draws one parallax image at one zoom."""

    def __init__(self, art: Art, map_record: Map, name: str, cell: int) -> None:
        image = art.picture("Parallaxes", name) or stand_in_sky()
        self._map = map_record
        self._image_size = image.size
        # Enlarging waits until the visible part is known: all of a large image might take a gigabyte.
        self._cell = min(cell, TILE)
        image = scaled(image, self._cell)
        self._period = image.size
        self._pattern = Surface([side * math.ceil(_LEAST_SIDE / side) for side in image.size], 0, 32)
        _repeat(image, self._pattern, 0, 0, OVER)

    def draw(self, surface: Surface, view: View, area: Rect, state: ParallaxState) -> None:
        x, y = (self._offset(axis, view, area, state) * self._cell // TILE % self._period[axis] for axis in (0, 1))
        target = surface.subsurface(area)
        if view.cell == self._cell:
            _repeat(self._pattern, target, x, y)
        else:
            unscaled = Surface([math.ceil(side * TILE / view.cell) for side in area.size], 0, surface)
            _repeat(self._pattern, unscaled, x, y)
            pygame.transform.scale(unscaled, area.size, target)

    def _offset(self, axis: int, view: View, area: Rect, state: ParallaxState) -> int:
        """The image's pixel at the near edge of the area."""
        cells = (self._map.width, self._map.height)[axis]
        map_loops = (self._map.loop_x, self._map.loop_y)[axis]
        image_loops = (state.settings.loop_x, state.settings.loop_y)[axis]
        edge = (view.left, view.top)[axis]
        if not map_loops:
            past_camera = max(edge, 0) - state.camera[axis]
        else:
            past_camera = math.remainder(edge - state.camera[axis], cells) if image_loops else 0
        offset = (state.position[axis] + past_camera) * TILE / 2
        if image_loops:
            return int(offset)
        screen = area.size[axis] * TILE / view.cell
        return int(offset * max(self._image_size[axis] - screen, 0) / max(cells * TILE - screen, 1))


def _repeat(image: Surface, target: Surface, x: int, y: int, blend: int = 0) -> None:
    lefts, tops = range(-x, target.width, image.width), range(-y, target.height, image.height)
    target.fblits([(image, (left, top)) for top in tops for left in lefts], blend)
