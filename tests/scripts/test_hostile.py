"""Damaged and malicious Ruby ends in a report, never in an error or a long wait."""

import random
import re
import zlib

import pytest

from rpgsim.scripts.judging import judge
from rpgsim.scripts.sections import Section
from tests.scripts.support import MADE_UP, reopened, wrapper

TOKEN = re.compile(r"""[@$:]?\w+[?!]?|"[^"\n]*"|\S|\n""")
ODD = [
    "()",
    "[]",
    "{}",
    "nil",
    "*",
    "&",
    "super",
    "yield",
    "0",
    "-1",
    "1e999",
    "0x",
    "08",
    "1..",
    "->{}",
    "rescue",
    "''",
]


def mutated(source, rng):
    """With a few words dropped, or swapped for others from the same script or for odd ones."""
    places = list(TOKEN.finditer(source))
    for place in sorted(rng.sample(places, rng.randint(1, 3)), key=lambda each: -each.start()):
        new = rng.choice(["", rng.choice(places)[0], rng.choice(places)[0], rng.choice(ODD)])
        source = source[: place.start()] + new + source[place.end() :]
    return source


def judged(*sources):
    return judge([Section("Mine", zlib.compress(source.encode())) for source in sources])


@pytest.mark.parametrize("path", sorted(MADE_UP.glob("*.rb")), ids=lambda path: path.stem)
def test_a_damaged_script_still_gives_a_report(path):
    rng, source = random.Random(path.stem), path.read_text("utf-8")
    reports = [judged(mutated(source, rng))[0] for _ in range(20)]
    assert all(line.startswith("Not simulated: 'Mine'") for report in reports for line in report.warnings())
    assert any(report.ruleset != judged(source)[0].ruleset for report in reports)


def moving(body):
    return wrapper("Game_Event", "update", f"{body}\nold(*given)")[1]


@pytest.mark.parametrize(
    "source",
    [
        moving("\n".join(f"move_forward if @a{number}" for number in range(200))),
        moving("a = @x\n" + "a = [a, a]\n" * 200 + "moveto(a)"),
        moving("a = 99999\n" + "a = a * a\n" * 200 + "moveto(a)"),
        moving("@events.each { " * 30 + "erase" + " }" * 30),
        "A0 = [1]\n" + "".join(f"A{n + 1} = [A{n}, A{n}]\n" for n in range(100)) + moving("moveto(A100)"),
        "A = B\nB = A\n" + moving("moveto(A)"),
        reopened("Game_Event", "def a; b; b; end\ndef b; a; a; erase; end")[1] + moving("a"),
        reopened("Game_Event", "".join(f"def a{n}; a{n + 1}; a{n + 1}; end\n" for n in range(99)))[1]
        + moving("a0; erase"),
        "class Game_Event\ninclude Game_Event\nalias a b\nalias b a\nend\n" + moving("a; erase"),
    ],
    ids=["paths", "doubling", "squaring", "loops", "constants", "circle", "recursion", "calls", "aliases"],
)
def test_code_that_explodes_when_it_is_read_through_is_just_named(source):
    report, faults = judged(source)
    assert ([change.methods for change in report.changes], faults) == ([("Game_Event#update",)], [])


def test_endless_wrappers_are_not_all_read():
    source = "".join(moving("erase").replace("old", f"old{number}") for number in range(3000))
    assert judged(source)[0].changes[0].methods == ("Game_Event#update",)
