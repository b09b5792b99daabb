"""Writing an animated GIF one frame at a time, through Pillow's calls for a header and a frame.

`Image.save` holds every frame until the last, which for a run of two minutes is over 2 GB.
"""

from collections.abc import Iterable, Sequence
from typing import IO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import Surface

from rpgsim.draw.pictures import Colour

_UNCHANGED = 255
"""The transparent index. The palette has the other 255."""
_LEAVE_IN_PLACE = 1
_LONGEST_DELAY = 0xFFFF
_LOOP_FOR_EVER = 0

Palette = NDArray[np.uint8]


def choose_palette(samples: Iterable[Surface], exact: Sequence[Colour]) -> Palette:
    """Colours that suit all the samples, beginning with `exact`."""
    weighted = []
    for sample in samples:
        colours, counts = np.unique(_pixels(sample), return_counts=True)
        # By plain area, the grass would leave no colours for the characters.
        weighted.append(colours.repeat(np.sqrt(counts).astype(np.intp)))
    channels = _channels(np.concatenate(weighted))
    reduced = Image.fromarray(channels[None]).quantize(_UNCHANGED - len(exact), Image.Quantize.MAXCOVERAGE, kmeans=2)
    return np.concatenate([exact, np.reshape(reduced.getpalette() or [], (-1, 3))]).astype(np.uint8)


class GifFile:
    """An animated GIF being written. Each frame holds only the pixels that differ from the one before."""

    def __init__(self, file: IO[bytes], size: tuple[int, int], palette: Palette) -> None:
        self._file = file
        self._palette = palette.astype(np.float32)
        self._nearest = np.zeros(1 << 24, np.uint8)
        """For each colour met so far, its index plus 1."""
        self._shown = np.full(size[::-1], _UNCHANGED, np.uint8)
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._delay = 0
        screen = Image.new("P", size)
        # The colour table must have room for the transparent index, however few colours there are.
        screen.putpalette(palette.tobytes().ljust(3 * (_UNCHANGED + 1), b"\0"))
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": _LOOP_FOR_EVER})[0])

    def add(self, surface: Surface, hundredths: int) -> None:
        """Show the surface for that many hundredths of a second."""
        indices = self._indices(_pixels(surface))
        changed = indices != self._shown
        changed[0, 0] |= self._delay + hundredths > _LONGEST_DELAY
        if changed.any():
            self._flush()
            rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
            box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            # When nearly everything has moved, scattered holes would only spoil the compression.
            patch = indices[box] if changed.mean() > 0.4 else np.where(changed[box], indices[box], _UNCHANGED)
            self._waiting, self._shown = (Image.fromarray(patch), (int(columns[0]), int(rows[0]))), indices
        self._delay += hundredths

    def finish(self) -> None:
        self._flush()
        self._file.write(b";")

    def _flush(self) -> None:
        if self._waiting:
            blocks = GifImagePlugin.getdata(
                *self._waiting, duration=self._delay * 10, transparency=_UNCHANGED, disposal=_LEAVE_IN_PLACE
            )
            self._file.writelines(blocks)
        self._waiting, self._delay = None, 0

    def _indices(self, pixels: NDArray[np.uint32]) -> NDArray[np.uint8]:
        found = self._nearest.take(pixels)
        if not found.all():
            new = np.unique(pixels[found == 0])
            for colours in np.array_split(new, new.size // 1024 + 1):
                gaps = _channels(colours)[:, None] - self._palette
                self._nearest[colours] = (gaps**2).sum(axis=2).argmin(axis=1) + 1
            found = self._nearest.take(pixels)
        return found - np.uint8(1)


def _pixels(surface: Surface) -> NDArray[np.uint32]:
    """0xBBGGRR, indexed `[y, x]`."""
    pixels: NDArray[np.uint32] = np.frombuffer(pygame.image.tobytes(surface, "RGBX"), "<u4") & np.uint32(0xFFFFFF)
    return pixels.reshape(surface.height, surface.width)


def _channels(colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return np.stack([colours, colours >> 8, colours >> 16], axis=1).astype(np.uint8)
