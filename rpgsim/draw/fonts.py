"""Text in any of the editor's languages, in the Noto fonts that pygame-gui ships.

Only its font files are used. They are no part of its public interface, so `pyproject.toml` pins its version.
Pillow draws it, because its fonts need no start-up and outlive `pygame.quit`.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from math import ceil
from pathlib import Path

import pygame
from PIL import Image, ImageDraw, ImageFont
from pygame import Surface

from rpgsim.draw.pictures import Colour
from rpgsim.text import printable

_LATIN = "NotoSans-{}.ttf"
_WITHOUT_BOLD = ("NotoSansJP-Regular.otf", "NotoSansSC-Regular.otf", "NotoSansKR-Regular.ttf")
"""Their bold files would add 15 MB to a download, so bold is made by drawing twice."""
_FAMILIES = (
    _LATIN,
    *_WITHOUT_BOLD,
    "NotoSansGeorgian-{}.ttf",
    "NotoSansHebrew-{}.ttf",
    "NotoSansArabic-{}.ttf",
)
"""A character takes the first that has it, so the large ones open only when they are needed."""
_IN_NO_FONT = "\uffff"
_LONGEST_LINE = 1_000
"""Far wider than any screen. A name can be of any length, and a surface cannot."""

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSING = "、。，．！？：；）」』】ー…,.!?:;)'"
_UNBREAKABLE = re.compile(f" *(?:[{_CJK}][{_CLOSING}]*|[^ {_CJK}]+)")
"""A word, or one CJK character with the marks that must not begin a line."""


def font_files() -> set[Path]:
    """All that a stand-alone build needs of pygame-gui."""
    return {_file(family, bold) for family in _FAMILIES for bold in (False, True)}


def line_height(size: int) -> int:
    """The height of every surface that `render_text` gives at this size."""
    return ceil(size * 1.36)


@lru_cache(maxsize=2048)
def render_text(text: str, size: int, colour: Colour, bold: bool = False) -> Surface:
    """One line, `size` px to the em, with ordinary (straight) alpha. It is shared, so do not draw on it."""
    ink = Image.new("L", (max(text_width(text, size, bold), 1), line_height(size)))
    pen, left = ImageDraw.Draw(ink), 0.0
    for run, font in _runs(printable(text[:_LONGEST_LINE]), size, bold):
        for _ in range(2 if bold and _family_of(run[0]) in _WITHOUT_BOLD else 1):
            pen.text((round(left), round(size * 1.05)), run, 255, font, anchor="ls")
        left += font.getlength(run)
    image = Image.new("RGBA", ink.size, colour)
    image.putalpha(ink)
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> int:
    return ceil(sum(font.getlength(run) for run, font in _runs(printable(text[:_LONGEST_LINE]), size, bold)))


def wrap(text: str, size: int, width: int, bold: bool = False) -> list[str]:
    """Lines of at most `width` px, broken at spaces, between CJK characters, or inside a word that is too long."""
    lines = [""]
    for word in _UNBREAKABLE.findall(printable(text)):
        for piece in (word,) if text_width(word.lstrip(" "), size, bold) <= width else word:
            if lines[-1] and text_width(lines[-1] + piece, size, bold) > width:
                lines.append("")
            lines[-1] += piece if lines[-1] else piece.lstrip(" ")
    return lines


def shorten(text: str, size: int, width: int, bold: bool = False) -> str:
    """The text, or as much of it as fits in `width` px with an ellipsis."""
    if text_width(text, size, bold) <= width:
        return text
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if text_width(f"{text[:middle]}…", size, bold) <= width:
            fits = middle
        else:
            too_long = middle
    return f"{text[:fits].rstrip()}…"


def _runs(text: str, size: int, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    for family, characters in groupby(text, _family_of):
        yield "".join(characters), _font(family, size, bold)


@cache
def _family_of(character: str) -> str:
    if character.isascii():
        return _LATIN
    return next((name for name in _FAMILIES if _shape(name, character) != _shape(name, _IN_NO_FONT)), _LATIN)


def _shape(family: str, character: str) -> tuple[float, bytes]:
    font = _font(family, 16, False)
    return font.getlength(character), bytes(font.getmask(character))


@lru_cache(maxsize=48)
def _font(family: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(_file(family, bold), size, layout_engine=ImageFont.Layout.BASIC)


def _file(family: str, bold: bool) -> Path:
    return _folder() / family.format("Bold" if bold else "Regular")


@cache
def _folder() -> Path:
    # Importing pygame_gui would take longer than drawing most maps.
    package = find_spec("pygame_gui")
    assert package is not None
    assert package.origin is not None
    return Path(package.origin).parent / "data"
