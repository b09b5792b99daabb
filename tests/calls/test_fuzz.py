"""Whatever a call's text is, the game runs it, skips it or reports a crash. It raises nothing and stays sound."""

import os
import random

import pytest

from rpgsim.analysis.notes.run_notes import guesses
from rpgsim.data.codes import Code
from rpgsim.game.trace import Tracer
from rpgsim.scripts.calls import names
from rpgsim.scripts.ruleset import Ruleset
from tests.calls.generated import Writer
from tests.calls.support import game_with, lines, once, script, set_to
from tests.support.scenes import play

CASES = int(os.environ.get("RPGSIM_PROGRAMS", "500"))
ARGUMENTS = ["0", "1", "2", "4", "8"] * 3 + [
    *("-1", "-99", "2.5", "1e300", "0.0 / 0", "2147483647", "99999999999999999999", "nil", "true", "'A'", ":C", "[]"),
    *("[1, 2, 'A']", "$game_player", "$game_map.events[2]", "$data_items[1]", "(for i in 1..2 do end)"),
    *("[0, 1]", "AStar.make_route([0, 0], [0, 2], $game_player)"),
]
SCRAPS = [*"()[]{}.,;:?!=<>+-*/%&|#@$'\"`\\\n\0 ", "\ud800", "あ", "end", "if ", "do ", "::", "..", "<<A\n", "=begin\n"]


def any_name(chance, in_route):
    """One use of any name, with arguments of any type."""
    own = names.CHARACTER_METHODS if in_route else names.INTERPRETER_METHODS
    table = chance.choice([names.GLOBAL_NAMES, names.CHARACTER_METHODS, names.VALUE_METHODS, own, own])
    name, entry = chance.choice(list(table.items()))
    arguments = ", ".join(chance.choices(ARGUMENTS, k=chance.randint(entry.least, min(entry.most, 4))))
    if name.endswith("[]"):
        return f"{name[:-2]}[{arguments}]" + f" = {chance.choice(ARGUMENTS)}" * entry.is_writable
    if table is own or table is names.GLOBAL_NAMES:
        return f"{name}({arguments})" if arguments else name
    return f"({chance.choice(['$game_player', '$game_map.events[2]', chance.choice(ARGUMENTS)])}).{name}({arguments})"


def mangled(chance, text):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        text = text[:start] + chance.choice(SCRAPS) + text[start + chance.choice([0, 0, 1, 5]) :]
    return text


@pytest.mark.parametrize("mangles", [False, True])
def test_any_call_is_run_skipped_or_a_crash(mangles, monkeypatch):
    ruleset = Ruleset(route_extras=True, repeat_next=True, call_event=True)
    monkeypatch.setattr("rpgsim.game.rules.ruleset_for", lambda *_, **__: ruleset)
    outcomes = set()
    for seed in range(CASES):
        chance, in_route = random.Random(seed), seed % 2
        texts = [any_name(chance, in_route) for _ in range(3)]
        if in_route and not seed % 5:
            texts[0] = f"{chance.choice(['@move_speed', '@balloon_id'])} = {chance.choice(ARGUMENTS)}"
        if mangles:
            texts = [mangled(chance, text) for text in (Writer(seed).program(), *texts[1:])]
        compare = Code.CONDITIONAL_BRANCH, 1, 1, 1, 2, seed % 6
        listed = once(*script(texts[0]), set_to(1, texts[1]), (Code.CONDITIONAL_BRANCH, 12, texts[2]), compare)
        game = game_with(lines(*texts) if in_route else listed, frames=4).clone()
        play(game, 4)
        list(guesses(game)), list(Tracer(game).last_lines())
        outcomes.add("crash" if game.ending else "skipped" if game.calls.skipped else "run")
        assert all(type(who.x) is type(who.y) is int and who.direction in (2, 4, 6, 8) for who in game.sprites()), texts
    assert outcomes >= {"crash", "skipped"} | (set() if mangles else {"run"})
