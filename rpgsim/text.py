"""Small helpers for text that users read."""

import re
from collections.abc import Iterable
from enum import Enum, auto

# Control characters, line separators, lone surrogates and the marks that reverse reading order.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Tone(Enum):
    """How grave a message is."""

    INFO = auto()
    GOOD = auto()
    WARNING = auto()
    ERROR = auto()


def printable(text: str) -> str:
    r"""Spell out characters that would act on a terminal or a font, so that they show as text.

    >>> printable("a\x1b[31m")
    'a\\x1b[31m'
    """
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 step", "1,200 steps"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Items as a sentence lists them.

    >>> listed([1, 2, 5])
    '1, 2 and 5'
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def sentence(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def ids_in_order(numbers: Iterable[int]) -> str:
    """Such as "1, 2, 5", or "none"."""
    return ", ".join(map(str, sorted(numbers))) or "none"
