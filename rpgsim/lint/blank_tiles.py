"""Which tiles of tabs B to E show nothing at all."""

import numpy as np

from rpgsim.data.disk.files import ProjectFiles, read_file
from rpgsim.data.disk.images import decode_image
from rpgsim.data.records import Tileset
from rpgsim.data.tiles import PALETTE_COLUMNS, SHEETS, place_of
from rpgsim.errors import DataError, RpgsimError

_TILE = 32
_ROWS = 16
_SHEET_SIDE = _ROWS * _TILE
# Far beyond any sheet, of which the engine uses 512x512. The whole image must be decoded to read that part.
_MAX_PIXELS = 4096 * 4096


class BlankTiles:
    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._by_sheet: dict[str, frozenset[int]] = {}

    def has_art(self, tileset: Tileset) -> bool:
        names = tileset.sheet_names[SHEETS.index("B") :]
        return any(self._files.find_image("Tilesets", name) for name in names)

    def is_blank(self, tileset: Tileset, tile_id: int) -> bool:
        """False if its sheet is absent, broken or huge, since nothing is known of it then."""
        place = place_of(tile_id)
        if place is None or place.tab == "A":
            return False
        name = tileset.sheet_names[SHEETS.index(place.sheet)]
        if name not in self._by_sheet:
            self._by_sheet[name] = self._read(name)
        return place.index in self._by_sheet[name]

    def _read(self, name: str) -> frozenset[int]:
        file = self._files.find_image("Tilesets", name)
        if file is None:
            return frozenset()
        try:
            image = decode_image(read_file(file), _MAX_PIXELS)
        except (DataError, RpgsimError):
            return frozenset()
        # Cropping pads a small sheet with nothing, as the engine does.
        alpha = image.crop((0, 0, _SHEET_SIDE, _SHEET_SIDE)).getchannel("A")
        # A sheet is two strips side by side, and the left one is numbered first.
        pixels = np.asarray(alpha).reshape(_ROWS, _TILE, 2, PALETTE_COLUMNS, _TILE)
        shows = np.swapaxes(pixels.any(axis=(1, 4)), 0, 1)
        return frozenset(np.flatnonzero(~shows).tolist())
