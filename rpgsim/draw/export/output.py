"""Writing pictures to files."""

import io
from pathlib import Path

import pygame
from pygame import Surface

from rpgsim.userfiles.storage import write_file


def save_png(path: Path, picture: Surface) -> None:
    content = io.BytesIO()
    pygame.image.save(picture, content, "png")
    write_file(path, content.getvalue())
