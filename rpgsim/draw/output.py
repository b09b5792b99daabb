"""Writing pictures to files."""

import io
from pathlib import Path

import pygame
from pygame import Surface

from rpgsim.errors import RpgsimError
from rpgsim.storage import cannot_write, draft_for, write_file


def require_writable(path: Path) -> None:
    """Fail now, rather than after the slow work."""
    try:
        if path.is_dir():
            raise RpgsimError(f"Can't write {path}: it is a folder. Add a file name.")
        if path.is_file() or not path.exists():
            with draft_for(path):
                pass
    except FileNotFoundError as error:
        raise RpgsimError(f"Can't write {path}: there is no folder {path.parent}.") from error
    except OSError as error:
        raise cannot_write(path, error) from error


def save_png(path: Path, picture: Surface) -> None:
    content = io.BytesIO()
    pygame.image.save(picture, content, "png")
    write_file(path, content.getvalue())
