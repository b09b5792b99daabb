"""People, vehicles and the added chaser. Each figure shows which way it faces."""

import colorsys
import zlib

import pygame
from pygame import Surface, draw

from rpgsim.data.disk.files import name_key
from rpgsim.draw.pictures import TILE, Colour, blank
from rpgsim.draw.stand_ins.pen import DARK, WOOD
from rpgsim.draw.stand_ins.props import SHADOW, drawing
from rpgsim.draw.stand_ins.textures import shade
from rpgsim.draw.theme import WHITE
from rpgsim.geometry import DOWN, LEFT, RIGHT, UP

_SKIN = (250, 216, 180)
_TURNS = {UP: 0, LEFT: 90, DOWN: 180, RIGHT: 270}
_GOLDEN_RATIO = 0.618034


def colour_of(name: str, index: int) -> Colour:
    """The same on every run, and well apart for the characters of one sheet."""
    hue = (zlib.crc32(name_key(name).encode(errors="replace")) / 2**32 + index * _GOLDEN_RATIO) % 1
    red, green, blue = (round(channel * 255) for channel in colorsys.hsv_to_rgb(hue, 0.6, 0.88))
    return red, green, blue


def stand_in_person(name: str, index: int, direction: int, pose: int) -> Surface:
    colour = colour_of(name, index)
    if direction in (LEFT, RIGHT):
        return pygame.transform.flip(_person_in_profile(colour, pose - 1), direction == RIGHT, False)
    return _person_face_on(colour, pose - 1, shows_face=direction != UP)


@drawing
def _person_face_on(tile: Surface, colour: Colour, stride: int, shows_face: bool) -> None:
    draw.ellipse(tile, SHADOW, (6, 26, 20, 6))
    for x, swing in ((11, stride), (17, -stride)):
        tile.fill(DARK, (x, 25, 4, 5 + swing))
    for x, swing in ((6, -stride), (21, stride)):
        _outlined(tile, _SKIN, (x, 19 + swing, 5, 6), 2)
    _outlined(tile, colour, (9, 15, 14, 12), 3)
    _outlined(tile, shade(colour, -0.3), (7, 1, 18, 17), 7)
    tile.fill(shade(colour, 0.2), (12, 3, 6, 2))
    if shows_face:
        draw.rect(tile, _SKIN, (9, 8, 14, 9), border_radius=4)
        for x in (12, 18):
            tile.fill(DARK, (x, 10, 2, 4))


@drawing
def _person_in_profile(tile: Surface, colour: Colour, stride: int) -> None:
    """Facing left."""
    draw.ellipse(tile, SHADOW, (6, 26, 20, 6))
    for swing in (stride, -stride):
        tile.fill(DARK, (13 + 3 * swing, 25, 5, 5))
    _outlined(tile, colour, (10, 15, 12, 12), 3)
    _outlined(tile, _SKIN, (14 + 2 * stride, 19, 5, 6), 2)
    _outlined(tile, _SKIN, (4, 10, 7, 5), 2)
    _outlined(tile, shade(colour, -0.3), (7, 1, 18, 17), 7)
    tile.fill(shade(colour, 0.2), (12, 3, 6, 2))
    draw.rect(tile, _SKIN, (8, 8, 9, 9), border_radius=3)
    tile.fill(_SKIN, (6, 11, 3, 3))
    tile.fill(DARK, (10, 10, 2, 4))


@drawing
def monster(tile: Surface, direction: int, pose: int) -> None:
    """The chaser that a user adds, which belongs to no project."""
    red = (220, 62, 74)
    top = 8 + (pose != 1)
    draw.ellipse(tile, SHADOW, (3, 26, 26, 6))
    for tip, root in ((5, 7), (26, 19)):
        horn = [(root, top + 5), (tip, top - 6), (root + 5, top + 1)]
        draw.polygon(tile, (250, 236, 200), horn)
        draw.polygon(tile, DARK, horn, 1)
    for x, swing in ((8, pose - 1), (18, 1 - pose)):
        _outlined(tile, shade(red, -0.35), (x, 24, 6, 6 + swing), 2)
    _outlined(tile, red, (4, top, 24, 28 - top), 9)
    tile.fill(shade(red, 0.35), (12, top + 2, 7, 2))
    if direction == UP:
        return
    glance = {LEFT: -1, RIGHT: 1}.get(direction, 0)
    middle = 16 + 4 * glance
    for x in (middle - 6, middle + 2):
        tile.fill(WHITE, (x, top + 6, 4, 5))
        tile.fill(DARK, (x + 1 + glance, top + 8, 2, 3))
    tile.fill(DARK, (middle - 4, top + 13, 8, 2))
    for x in (middle - 3, middle + 2):
        tile.fill(WHITE, (x, top + 14, 1, 2))


@drawing
def stand_in_object(tile: Surface, name: str, index: int, direction: int) -> None:
    """An object of no known kind. Objects change by turning, so its arrow shows its state."""
    colour = shade(colour_of(name, index), -0.2)
    draw.rect(tile, SHADOW, (4, 12, 26, 20), border_radius=4)
    _outlined(tile, shade(colour, -0.3), (4, 5, 24, 25), 3)
    draw.rect(tile, colour, (5, 6, 22, 18), border_radius=2)
    for x in (6, 24):
        for y in (7, 21):
            tile.fill(shade(colour, 0.6), (x, y, 2, 2))
    arrow = blank((12, 12))
    draw.polygon(arrow, WHITE, [(5, 2), (6, 2), (11, 8), (0, 8)])
    tile.blit(pygame.transform.rotate(arrow, _TURNS.get(direction, 0)), (10, 9))


def stand_in_vehicle(kind: int, direction: int) -> Surface:
    """The boat, ship or airship (0, 1 or 2), seen from above."""
    return pygame.transform.rotate((_boat, _ship, _airship)[kind](), _TURNS.get(direction, 0))


@drawing
def stand_in_shadow(tile: Surface) -> None:
    draw.ellipse(tile, (0, 0, 0, 110), (3, 20, 26, 12))


@drawing
def _boat(tile: Surface) -> None:
    _hull(tile, half_width=7, bow=3, stern=28)
    for y in (14, 21):
        tile.fill(shade(WOOD, -0.45), (10, y, 12, 2))


@drawing
def _ship(tile: Surface) -> None:
    _hull(tile, half_width=9, bow=0, stern=31)
    for y in (10, 20):
        sail = [(2, y + 5), (8, y), (23, y), (29, y + 5)]
        draw.polygon(tile, WHITE, sail)
        draw.polygon(tile, DARK, sail, 1)


@drawing
def _airship(tile: Surface) -> None:
    red = (206, 78, 70)
    fins = [(15, 18), (16, 18), (27, 31), (4, 31)]
    draw.polygon(tile, red, fins)
    draw.polygon(tile, DARK, fins, 1)
    draw.ellipse(tile, DARK, (6, 0, 20, 29))
    draw.ellipse(tile, (240, 230, 206), (7, 1, 18, 27))
    draw.ellipse(tile, red, (13, 1, 6, 27))


def _hull(tile: Surface, half_width: int, bow: int, stern: int) -> None:
    port = [(15, bow), (17 - half_width, bow + 6), (15 - half_width, bow + 13), (17 - half_width, stern)]
    hull = port + [(TILE - 1 - x, y) for x, y in reversed(port)]
    draw.polygon(tile, WOOD, hull)
    draw.polygon(tile, DARK, hull, 1)


def _outlined(tile: Surface, colour: Colour, box: tuple[int, int, int, int], radius: int) -> None:
    x, y, width, height = box
    draw.rect(tile, DARK, box, border_radius=radius)
    draw.rect(tile, colour, (x + 1, y + 1, width - 2, height - 2), border_radius=radius - 1)
