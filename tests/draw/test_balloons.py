"""Balloons, from the project's sheet or as stand-ins."""

import pygame
from PIL import Image, ImageSequence
from pygame import Surface

from rpgsim import Game, Scenario, open_project
from rpgsim.data.codes import Code, Trigger
from rpgsim.data.records import Graphic, Page
from rpgsim.draw.art import Art
from rpgsim.draw.export.gif import save_gif
from rpgsim.draw.map.painter import GamePainter
from rpgsim.draw.stand_ins.balloons import stand_in_balloon
from rpgsim.draw.view import View
from tests.support.scenes import commands, play, save, scene


def surprised(folder):
    """The event at 1,2 is 32 px high, and shows the third balloon."""
    lines = commands((Code.SHOW_BALLOON_ICON, 0, 3, True), (Code.ERASE_EVENT,))
    page = Page(trigger=Trigger.AUTORUN, graphic=Graphic(character_name="Nobody"), commands=lines)
    return save(folder, scene("P.. ... .E.", E=page).project)


def picture(game):
    surface = Surface((96, 96), 0, 32)
    GamePainter(art := Art(game.project)).paint(surface, View(0, 0, 32, surface.size), game)
    return surface, art


def test_the_sheets_row_and_column_stand_on_the_characters_head(tmp_path):
    sheet = Image.new("RGBA", (256, 320))
    for column in range(8):
        sheet.paste((200, 10 * column, 0, 255), (32 * column, 64, 32 * column + 32, 96))
    folder = surprised(tmp_path / "game")
    (folder / "Graphics/System").mkdir(parents=True)
    sheet.save(folder / "Graphics/System/Balloon.png")
    game = Game(open_project(folder))
    for frames, column in ((1, 0), (20, 2), (50, 7)):
        play(game, frames)
        drawn = pygame.mask.from_threshold(picture(game)[0], (200, 10 * column, 0), (1, 1, 1))
        assert drawn.get_bounding_rects() == [pygame.Rect(32, 28, 32, 32)]


def test_a_missing_sheet_gets_a_stand_in_for_as_long_as_the_balloon_lasts(tmp_path):
    game = Game(open_project(surprised(tmp_path / "game")))
    play(game, 20)
    during, art = picture(game)
    play(game, 70)
    assert "System/Balloon" in art.missing
    assert (during.get_at((38, 42))[:3], picture(game)[0].get_at((38, 42))[:3] == (255,) * 3) == ((255,) * 3, False)


def test_a_gif_has_them_too(tmp_path):
    save_gif(Game(open_project(surprised(tmp_path / "game")), Scenario(frames=90)), tmp_path / "a.gif", lambda *_: None)
    with Image.open(tmp_path / "a.gif") as gif:
        pictures = [each.convert("L") for each in ImageSequence.Iterator(gif)]
    before, *_, after = whites = [sum(each.histogram()[250:]) for each in pictures]
    assert max(whites) > max(before, after) + 300


def test_the_ten_stand_ins_all_differ():
    assert len({pygame.image.tobytes(stand_in_balloon(number, 2), "RGBA") for number in range(1, 11)}) == 10
