"""Draws every sheet into `Graphics`: `python -m rpgsim.assets.build`."""

from pathlib import Path

from PIL import Image

from .canvas import CELL, Picture
from .sheets import character_sheets, tile_sheets

_ZOOM = 32 // CELL


def build(folder: Path) -> None:
    for name, sheet in tile_sheets().items():
        _save(sheet.picture, folder / "Tilesets" / f"{name}.png")
        names = "".join(f"{tile_name}\n" for tile_name in sheet.names)
        (folder / "Tilesets" / f"{name}.txt").write_text(names, "utf-8", newline="\n")
    for name, picture in character_sheets().items():
        _save(picture, folder / "Characters" / f"{name}.png")


def _save(picture: Picture, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)).save(path, optimize=True)


if __name__ == "__main__":
    build(Path(__file__).parent / "Graphics")
