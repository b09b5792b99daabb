"""Pictures as RGBA arrays, and the few operations that all the art is made with.

Everything is drawn at 16 pixels to a cell, and doubled when it is saved.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .palette import CLEAR, GOLD, INK, RED, SHADE, SKIN, WHITE, Colour, Ramp

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]

CELL = 16

_FIXED_COLOURS = {".": CLEAR, "#": INK, "*": WHITE, "s": SKIN[3], "t": SKIN[2], "r": RED[3], "y": GOLD[3]}
_RAMP_SYMBOLS = ("01234", "abcde", "ABCDE")


def blank(width: int = CELL, height: int = CELL, colour: Colour = CLEAR) -> Picture:
    return np.full((height, width, 4), colour, np.uint8)


def sketch(drawing: str, *ramps: Ramp) -> Picture:
    """A picture from text, in which 0-4, a-e and A-E are the shades of the first, second and third ramp."""
    colours = dict(_FIXED_COLOURS)
    for symbols, ramp in zip(_RAMP_SYMBOLS, ramps, strict=False):
        colours.update(zip(symbols, ramp, strict=True))
    return np.array([[colours[symbol] for symbol in row] for row in drawing.split()], np.uint8)


def strip(drawing: str, *ramps: Ramp) -> list[Picture]:
    """Several sketches that stand side by side, with spaces between them."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    return [sketch(" ".join(column), *ramps) for column in zip(*rows, strict=True)]


def shaded(tones: NDArray[np.integer], ramp: Ramp) -> Picture:
    return np.array(ramp, np.uint8).take(tones, axis=0, mode="clip")


def paste(canvas: Picture, picture: Picture, x: int = 0, y: int = 0) -> Picture:
    """Lay `picture` over `canvas`, in place, and return that. What overhangs is cut off."""
    layer = Image.new("RGBA", (canvas.shape[1], canvas.shape[0]))
    layer.paste(Image.fromarray(picture), (x, y))
    canvas[:] = np.asarray(Image.alpha_composite(Image.fromarray(canvas), layer))
    return canvas


def tiled(texture: Picture, width: int, height: int) -> Picture:
    repeats = (height // texture.shape[0] + 1, width // texture.shape[1] + 1, 1)
    return np.tile(texture, repeats)[:height, :width]


def mirrored(picture: Picture) -> Picture:
    return picture[:, ::-1]


def grid(rows: Sequence[Sequence[Picture]]) -> Picture:
    return np.vstack([np.hstack(row) for row in rows])


def ellipse(canvas: Picture, x: float, y: float, radius_x: float, radius_y: float) -> Mask:
    rows, columns = (axis + 0.5 for axis in np.ogrid[: canvas.shape[0], : canvas.shape[1]])
    inside: Mask = ((columns - x) / radius_x) ** 2 + ((rows - y) / radius_y) ** 2 <= 1
    return inside


def outlined(picture: Picture, colour: Colour = INK) -> Picture:
    """The picture with a line round it, which makes it two pixels wider and taller."""
    result = np.pad(picture, ((1, 1), (1, 1), (0, 0)))
    solid = result[..., 3] > 0
    beside = np.any([np.roll(solid, shift, axis) for shift in (-1, 1) for axis in (0, 1)], axis=0)
    result[beside & ~solid] = colour
    return result


def standing(picture: Picture, width: int = CELL, height: int = CELL, lift: int = 1, shadow: float = 0) -> Picture:
    """The picture at the bottom centre of a frame, over a round shadow of that radius."""
    frame = blank(width, height)
    if shadow:
        depth = max(2, shadow / 3)
        frame[ellipse(frame, width / 2, height - depth, shadow, depth)] = SHADE
    return paste(frame, picture, (width - picture.shape[1]) // 2, height - picture.shape[0] - lift)
