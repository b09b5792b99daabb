"""Making the keys of the tool reachable on keyboards other than the American one."""

import pygame
from pygame.event import Event

_BY_PLACE = {
    **{pygame.KSCAN_A + index: pygame.K_a + index for index in range(26)},
    **{pygame.KSCAN_1 + index: ord(digit) for index, digit in enumerate("1234567890")},
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
    pygame.KSCAN_LEFTBRACKET: pygame.K_LEFTBRACKET,
    pygame.KSCAN_RIGHTBRACKET: pygame.K_RIGHTBRACKET,
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}
"""What an American keyboard has at each place."""
_IN_USE = frozenset((*_BY_PLACE.values(), pygame.K_PLUS))


def meant_key(event: Event, *, wants_digits: bool) -> int:
    """The key that is printed on it if the tool uses that, and else the American key in its place."""
    key, place = int(event.key), getattr(event, "scancode", 0)
    if (key, place) == (pygame.K_SEMICOLON, pygame.KSCAN_COMMA):
        return pygame.K_PERIOD  # AZERTY's full stop is this key with Shift.
    if place == pygame.KSCAN_6 and is_azerty():
        # The key bears both, and systems differ in which they report.
        return pygame.K_6 if wants_digits else pygame.K_MINUS
    is_character = pygame.K_SPACE < key < pygame.K_CAPSLOCK and key != pygame.K_DELETE
    return _BY_PLACE.get(place, key) if key not in _IN_USE and (is_character or not key) else key


def is_azerty() -> bool:
    # pygame offers SDL's "where is this key" only through the type of `get_pressed`, which looks keys up by place.
    places = pygame.key.ScancodeWrapper(range(len(pygame.key.get_pressed())))  # type: ignore[arg-type]
    return (places[pygame.K_a], places[pygame.K_z]) == (pygame.KSCAN_Q, pygame.KSCAN_W)
