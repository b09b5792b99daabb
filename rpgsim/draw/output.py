"""Writing pictures to files."""

import struct
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame
from pygame import Surface

from rpgsim.draw import theme
from rpgsim.errors import RpgsimError
from rpgsim.storage import write_file

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BAND_ROWS = 64


def require_writable(path: Path) -> None:
    """Fail now, rather than after the slow work."""
    if path.is_dir():
        raise RpgsimError(f"Can't write {path}: it is a folder. Add a file name.")
    try:
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except FileNotFoundError as error:
        raise RpgsimError(f"Can't write {path}: there is no folder {path.parent}.") from error
    except OSError as error:
        raise RpgsimError(f"Can't write {path}: {error.strerror}.") from error


def save_png(path: Path, parts: Sequence[Surface]) -> None:
    """Save surfaces one under another. A map can take most of the memory, so they are never joined there."""
    width, height = max(part.width for part in parts), sum(part.height for part in parts)
    chunks = [_PNG_SIGNATURE, _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))]
    packer = zlib.compressobj()
    for part in parts:
        # Each row begins with its filter. None packs tiles best, since whole runs of pixels repeat.
        rows = np.tile(np.array([0, *theme.PANEL * width], np.uint8), (_BAND_ROWS, 1))
        for top in range(0, part.height, _BAND_ROWS):
            band = part.subsurface(0, top, part.width, min(_BAND_ROWS, part.height - top))
            pixels = np.frombuffer(pygame.image.tobytes(band, "RGB"), np.uint8)
            rows[: band.height, 1 : 1 + 3 * part.width] = pixels.reshape(band.height, -1)
            if packed := packer.compress(rows[: band.height].data):
                chunks.append(_chunk(b"IDAT", packed))
    write_file(path, b"".join([*chunks, _chunk(b"IDAT", packer.flush()), _chunk(b"IEND", b"")]))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
