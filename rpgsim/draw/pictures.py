"""Small operations on pictures.

A *picture* is a 32-bit surface with premultiplied alpha. Only then can translucent layers be flattened in
advance, or shrunk without dark fringes.
"""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface

from rpgsim.userfiles.guard import PNG
from rpgsim.userfiles.storage import write_file

TILE = 32
"""The engine's pixels to a cell."""
OVER = pygame.BLEND_PREMULTIPLIED

Colour = tuple[int, int, int]


def blank(size: tuple[int, int] = (TILE, TILE)) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def cut(picture: Surface, left: int, top: int, size: tuple[int, int] = (TILE, TILE)) -> Surface:
    """A copy of a part. Whatever lies outside the picture is transparent."""
    part = blank(size)
    part.blit(picture, (-left, -top), special_flags=OVER)
    return part


def flattened(*pictures: Surface) -> Surface:
    """The pictures one over another, the last on top."""
    result = pictures[0].copy()
    result.fblits([(picture, (0, 0)) for picture in pictures[1:]], OVER)
    return result


def scaled(picture: Surface, cell: int) -> Surface:
    """At `cell` px to a cell: sharp when enlarged, smooth when shrunk."""
    if cell == TILE:
        return picture
    width, height = (max(round(side * cell / TILE), 1) for side in picture.size)
    if cell > TILE:
        return pygame.transform.scale(picture, (width, height))
    # pygame's smoothscale rounds down, which would leave opaque tiles slightly translucent.
    image = Image.frombytes("RGBa", picture.size, pygame.image.tobytes(picture, "BGRA"))
    return pygame.image.frombytes(
        image.resize((width, height), Image.Resampling.BOX).tobytes(), (width, height), "BGRA"
    )


def scaled_tiles(tiles: Sequence[Surface], cell: int) -> list[Surface]:
    """`scaled` for each. Shrinking them as one strip is twice as fast, and no tile bleeds into the next."""
    if cell >= TILE or not tiles:
        return [scaled(tile, cell) for tile in tiles]
    strip = blank((TILE * len(tiles), TILE))
    strip.fblits([(tile, (TILE * place, 0)) for place, tile in enumerate(tiles)], OVER)
    strip = scaled(strip, cell)
    return [strip.subsurface(cell * place, 0, cell, cell) for place in range(len(tiles))]


def sharing(pixels: NDArray[np.uint32]) -> Surface:
    """A picture on the very memory of an array of 0xAARRGGBB, indexed `[y, x]`."""
    height, width = pixels.shape
    return pygame.image.frombuffer(pixels.data, (width, height), "BGRA")


def with_straight_alpha(picture: Surface) -> Surface:
    """A copy that a plain `blit` draws correctly."""
    result = picture.copy()
    alpha = np.maximum(pygame.surfarray.array_alpha(picture), 1)[..., None]
    colours = pygame.surfarray.array3d(picture) * (255 / alpha)
    pygame.surfarray.pixels3d(result)[:] = colours.round().clip(0, 255)
    return result


def png_bytes(picture: Surface) -> bytes:
    content = io.BytesIO()
    pygame.image.save(picture, content, "png")
    return content.getvalue()


def save_png(path: Path, picture: Surface) -> None:
    write_file(path, png_bytes(picture), PNG)
