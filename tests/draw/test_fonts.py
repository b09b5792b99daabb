import subprocess
import sys

import pygame
import pytest

from rpgsim.draw.fonts import line_height, render_text, shorten, text_width, wrap
from rpgsim.draw.typefaces import font_files

WHITE = (255, 255, 255)


def ink(text, bold=False):
    return pygame.surfarray.array_alpha(render_text(text, 16, WHITE, bold)).tobytes()


@pytest.mark.parametrize("bold", [False, True])
def test_every_language_and_mark_has_a_shape_of_its_own(bold):
    characters = "aЯあ村汉한☆○×\uffff"
    assert len({ink(character, bold) for character in characters}) == len(characters)


@pytest.mark.parametrize("text", ["a", "あ", "汉", "한"])
def test_bold_is_heavier_in_every_script(text):
    assert sum(ink(text, bold=True)) > 1.15 * sum(ink(text))


def test_the_fonts_in_use_are_all_there_and_fit_a_download():
    assert sum(file.stat().st_size for file in font_files()) < 22_000_000


def test_a_mixed_line_is_as_large_as_it_measures():
    text = "☆ はじまりの村 汉语 마을 Деревня"
    assert render_text(text, 16, WHITE).size == (text_width(text, 16), line_height(16))


def test_control_characters_are_spelled_out():
    assert ink("a\x00\n\u202e") == ink(r"a\x00\n\u202e")


@pytest.mark.parametrize("text", ["one two three four five", "これは、とても長い地図の名前です。", "x" * 60, ""])
def test_wrapping_fits_and_loses_nothing(text):
    lines = wrap(text, 14, 70)
    assert all(text_width(line, 14) <= 70 and not line.startswith(tuple(" 、。")) for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_shortening_keeps_as_much_as_fits():
    assert shorten("Short", 14, 100) == "Short"
    assert shorten("A long name", 14, text_width("A lon…", 14)) == "A lon…"


def test_european_text_needs_neither_pygame_gui_nor_the_large_fonts():
    code = (
        "import sys; from rpgsim.draw import fonts, typefaces; fonts.render_text('Café Деревня ×', 16, (0, 0, 0));"
        "print('pygame_gui' in sys.modules, typefaces._font.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "1"]
