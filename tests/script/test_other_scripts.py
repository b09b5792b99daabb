"""The script on an engine that a game has edited, and beside scripts that change where events can walk."""

import re
from dataclasses import replace
from random import Random

import pytest

from rpgsim.data.tiles import REGION_SHIFT
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario
from tests.oracle.engine_scripts import ENGINE_PROJECT, engine_sections, needs_engine, write_sections
from tests.script.engine import Case, Engine, simulated
from tests.script.random_scenes import random_scene
from tests.script.test_in_a_game import cells, first_start
from tests.support.scenes import project_of, scene

pytestmark = needs_engine

# Region 61 is closed to all, 62 to the player and 63 to events. Through opens the last two.
CLOSED_REGIONS = """
    class Game_CharacterBase
      alias unfenced_passable? passable?
      def passable?(x, y, d)
        region = $game_map.region_id($game_map.x_with_direction(x, d), $game_map.y_with_direction(y, d))
        own = { Game_Player => 62, Game_Event => 63 }[self.class]
        return false if own && (region == 61 || (region == own && !@through))
        unfenced_passable?(x, y, d)
      end
    end
"""
NAME_TAGS = """
    class Game_Event
      def marked?(mark)
        @event.name.include?(mark) || @character_name.include?(mark)
      end

      def collide_with_events?(x, y)
        !marked?("[PE]") && super
      end

      def map_passable?(x, y, d)
        marked?("[PM]") || (marked?("[PR]") ? !super : super)
      end
    end
"""


def changed(game, rule, data):
    project = project_of(data, system=game.project.system)
    project.tilesets = game.project.tilesets
    return Game(project, replace(game.scenario, rules=(rule,)))


def with_regions(seed):
    game, random = random_scene(seed, tagged=seed % 2 == 1), Random(seed)
    data = replace(game.map.data, data=game.map.data.data.copy())
    regions = random.choices((0, 61, 62, 63), (20, 1, 1, 4), k=data.width * data.height)
    data.data[3].flat = [region << REGION_SHIFT for region in regions]
    return changed(game, "restrict-region", data)


def with_name_tags(seed):
    game, random = random_scene(seed, tagged=seed % 2 == 1), Random(seed)
    marks = ("", "", "[PE]", "[PM]", "[PR]", "[PE][PM]")
    events = {key: replace(each, name=random.choice(marks) + each.name) for key, each in game.map.data.events.items()}
    return changed(game, "name-tags", replace(game.map.data, events=events))


@pytest.mark.parametrize("place", ["above", "below"])
@pytest.mark.parametrize(
    ("script", "make"), [(CLOSED_REGIONS, with_regions), (NAME_TAGS, with_name_tags)], ids=["regions", "name tags"]
)
def test_it_plans_by_other_scripts_passage_as_rpgsim_does(script, make, place, tmp_path):
    with Engine(**{place: script}) as engine:
        for seed in range(12) if place == "above" else range(12, 16):
            case = Case.of(make(seed), tmp_path / str(seed))
            assert engine.play(case) == simulated(case), seed


def test_a_chaser_goes_round_a_closed_region_without_trying_it(tmp_path):
    game = scene("C...P ..... .....", Scenario(frames=150))
    game.map.data.data[3, :2, 2] = 63 << REGION_SHIFT
    with Engine(above=CLOSED_REGIONS) as engine:
        trace = engine.play(Case.of(game, tmp_path))
    assert (2, 2) in cells(trace)
    assert first_start(trace) == 17 * (8 - 1) + 1


@pytest.mark.parametrize("is_deleted", [False, True])
def test_it_works_in_a_game_whose_events_never_freeze(is_deleted, tmp_path):
    sections = engine_sections(ENGINE_PROJECT)
    source = sections["Game_Event"].replace(b"near_the_screen? &&", b"")
    if is_deleted:
        source = re.sub(rb"(?s)  def near_the_screen\?.*?\n  end", b"", source)
    assert (b"near_the_screen?" not in source) == is_deleted
    (tmp_path / "engine").mkdir()
    case = Case.of(scene("P#" + "." * 30 + "C " + "." * 33, Scenario(rules=("never-freeze",))), tmp_path)
    with Engine(engine=write_sections(sections | {"Game_Event": source}, tmp_path / "engine")) as engine:
        trace = engine.play(case)
    assert trace == simulated(case)
    assert first_start(trace) is not None
