"""The engine's own scripts, and edits made in place in them."""

import re
from functools import cache

import pytest

from rpgsim.scripts.report import ScriptReport
from rpgsim.scripts.ruleset import RegionEffect
from rpgsim.scripts.stock import stock_engine
from tests.oracle.engine_scripts import ENGINE_PROJECT, engine_sections, needs_engine_scripts
from tests.scripts.stock_table import describe
from tests.scripts.support import rules_of

pytestmark = needs_engine_scripts


@cache
def engine():
    return {name: source.decode("utf-8-sig") for name, source in engine_sections(ENGINE_PROJECT).items()}


def edited(section, pattern, replacement):
    source, edits = re.subn(pattern, replacement, engine()[section], count=1)
    assert edits == 1
    return (engine() | {section: source}).items()


def test_the_stored_table_is_that_of_the_stock_scripts():
    assert describe(engine_sections(ENGINE_PROJECT)) == stock_engine(), "run python -m tests.scripts.stock_table"


@pytest.mark.parametrize("comment", ["# 通行判定", "#{ 'end", "\n=begin\nnotes\n=end"])
def test_a_stock_project_raises_nothing_whatever_its_comments(detect, comment):
    report = detect(*((name, re.sub(r"(?m)^ *#.*", comment, source)) for name, source in engine().items()))
    assert (report, report.redefined, report.cosmetic) == (ScriptReport(), frozenset(), ())


@pytest.mark.parametrize(
    ("section", "pattern", "replacement", "rules"),
    [
        ("Game_Player", r"return Input.press", "return !Input.press", {"dash_by_default": True}),
        ("Game_Event", r"dx = 12, dy = 8", "dx = 30, dy = 25", {"update_range": (30, 25)}),
        ("Game_Event", r"near_the_screen\? &&", "", {"never_freeze": True}),
        ("Game_CharacterBase", r"\? 1 : 0", "? 0.5 : 0", {"dash_bonus": 0.5}),
        ("Game_CharacterBase", r"\+ \(dash.*", "", {"dash_bonus": 0}),
        ("Game_CharacterBase", r"2 \*\*", "2.2 **", {"speed_base": 2.2}),
        ("Game_CharacterBase", r"@move_speed = 4", "@move_speed = 4.5", {"player_speed": 4.5}),
        ("Game_Player", r"(def start_map_event.*\n).*\n", r"\1", {"bump_while_busy": True}),
        (
            "Game_CharacterBase",
            r"return true if @through",
            r"return true if $game_map.region_id(x2, y2) == 5\n\g<0>",
            {"region_effects": ((5, RegionEffect.OPEN),)},
        ),
        (
            "Game_CharacterBase",
            r"return false unless map_passable",
            r"return false if self.is_a?(Game_Event) && [7, 8].include?($game_map.region_id(x2, y2))\n\g<0>",
            {"closed_to_events": {7, 8}},
        ),
        ("Game_CharacterBase", r"increase_steps\s+elsif", r"RPG::SE.new('Step').play\n\g<0>", {}),
        ("Game_Event", r"def update\s", r"\g<0>\n@glow = (@glow || 0) + 1\n", {}),
    ],
)
def test_an_edit_in_place_is_read(detect, section, pattern, replacement, rules):
    report = detect(*edited(section, pattern, replacement))
    assert (rules_of(report), report.warnings()) == (rules, [])


@pytest.mark.parametrize(
    ("section", "pattern", "replacement", "method"),
    [
        ("Game_Event", r"sx \+ sy < 20", "sx + sy < 40", "Game_Event#near_the_player?"),
        ("Game_Event", r"when 0\.\.3", "when 0..4", "Game_Event#move_type_toward_player"),
        ("Game_Event", r"30 \* \(5", "20 * (5", "Game_Event#stop_count_threshold"),
        ("Game_Event", r"< c\.variable_value", "!= c.variable_value", "Game_Event#conditions_met?"),
        ("Game_Follower", r"@through = true", "@through = false", "Game_Follower#initialize"),
        ("Game_CharacterBase", r"256\.0", "300.0", "Game_CharacterBase#distance_per_frame"),
        ("Game_Player", r"return false if vehicle\s", "", "Game_Player#dash?"),
        ("Game_Player", r"\[1,2\], true", "[2], true", "Game_Player#check_event_trigger_touch"),
        ("Game_Interpreter", r"duration\.times", "(duration * 2).times", "Game_Interpreter#wait"),
    ],
)
def test_any_other_edit_in_place_is_named(detect, section, pattern, replacement, method):
    report = detect(*edited(section, pattern, replacement))
    assert [(change.name, change.methods, change.simulated) for change in report.changes] == [
        (section, (method,), False)
    ]
