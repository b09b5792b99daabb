"""What to draw for Show Balloon Icon when Graphics/System/Balloon is missing."""

from collections.abc import Callable

from pygame import Surface, draw

from rpgsim.draw.stand_ins.props import drawing
from rpgsim.draw.theme import WHITE

_INK, _RED, _BLUE, _GOLD = (38, 32, 44), (226, 52, 52), (44, 110, 226), (244, 186, 20)


@drawing
def stand_in_balloon(tile: Surface, balloon_id: int, picture: int) -> None:
    """A bubble that opens in its first picture and then bobs, with a sign for each of the editor's ten icons."""
    if picture == 0:
        draw.circle(tile, _INK, (16, 24), 6)
        draw.circle(tile, WHITE, (16, 24), 5)
        return
    draw.rect(tile, _INK, (3, 2, 26, 24), border_radius=8)
    draw.polygon(tile, _INK, ((11, 24), (20, 24), (15, 31)))
    draw.rect(tile, WHITE, (4, 3, 24, 22), border_radius=7)
    draw.polygon(tile, WHITE, ((12, 23), (19, 23), (15, 29)))
    _SIGNS.get(balloon_id, _silence)(tile.subsurface(8, 5 + picture % 2, 16, 17))


def _exclamation(sign: Surface) -> None:
    draw.polygon(sign, _RED, ((6, 0), (10, 0), (9, 10), (7, 10)))
    sign.fill(_RED, (7, 13, 3, 3))


def _question(sign: Surface) -> None:
    draw.lines(sign, _BLUE, False, ((4, 5), (4, 3), (6, 1), (10, 1), (12, 3), (12, 5), (8, 8), (8, 11)), 3)
    sign.fill(_BLUE, (7, 14, 3, 3))


def _music_note(sign: Surface) -> None:
    draw.ellipse(sign, _INK, (2, 10, 8, 6))
    draw.lines(sign, _INK, False, ((8, 12), (8, 1), (13, 5)), 2)


def _heart(sign: Surface) -> None:
    for x in (5, 11):
        draw.circle(sign, _RED, (x, 6), 4)
    draw.polygon(sign, _RED, ((1, 7), (14, 7), (8, 15)))


def _anger(sign: Surface) -> None:
    for near, far in ((5, 1), (10, 14)):
        for top, end in ((5, 1), (10, 14)):
            draw.lines(sign, _RED, False, ((far, top), (near, top), (near, end)), 2)


def _sweat(sign: Surface) -> None:
    draw.circle(sign, _BLUE, (8, 11), 5)
    draw.polygon(sign, _BLUE, ((4, 8), (8, 0), (11, 8)))


def _cobweb(sign: Surface) -> None:
    for box in ((1, 3, 10, 8), (5, 1, 9, 12), (3, 7, 12, 8)):
        draw.ellipse(sign, _INK, box, 1)


def _silence(sign: Surface) -> None:
    for x in (1, 6, 11):
        sign.fill(_INK, (x, 7, 3, 3))


def _light_bulb(sign: Surface) -> None:
    draw.circle(sign, _GOLD, (8, 6), 6)
    sign.fill(_INK, (6, 12, 5, 4))


def _sleep(sign: Surface) -> None:
    draw.lines(sign, _BLUE, False, ((1, 8), (7, 8), (1, 14), (7, 14)), 2)
    draw.lines(sign, _BLUE, False, ((9, 1), (14, 1), (9, 6), (14, 6)), 2)


_SIGNS: dict[int, Callable[[Surface], None]] = dict(
    enumerate((_exclamation, _question, _music_note, _heart, _anger, _sweat, _cobweb, _silence, _light_bulb, _sleep), 1)
)
