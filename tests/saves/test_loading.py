"""Starting from a save. The recorded traces are in tests/game/test_recordings.py."""

from dataclasses import replace

import pytest
from rubymarshal.classes import Module, RubyObject

from rpgsim.analysis.words.save_words import save_notes, save_warnings
from rpgsim.data.project import open_project
from rpgsim.data.values import Opaque, Symbol
from rpgsim.game.game import Game
from rpgsim.game.trace import trace
from rpgsim.scenario.scenario import Scenario
from rpgsim.scenario.scenario_file import parse_scenario, scenario_json
from tests.saves.support import FAST, IN_BOAT, MATCHING, MID_EVENT, STALE, contents_of, loaded, stand_in
from tests.support.paths import PLAYED
from tests.support.scenes import play


def ruby(class_name, **fields):
    return RubyObject(class_name, {f"@{name}": value for name, value in fields.items()})


def notes(game):
    return " ".join([*save_warnings(game.loaded), *save_notes(game.loaded, game.map.id)])


def test_a_save_given_as_the_project_is_loaded():
    game = Game(open_project(PLAYED / FAST))
    assert (game.scenario.save, game.map.id, game.player.move_speed) == (FAST, 19, 5)


def test_a_recording_of_a_loaded_game_replays_it():
    game = loaded(IN_BOAT, input="U32 R48", frames=90)
    lines = list(trace(game))
    assert list(trace(Game(game.project, parse_scenario(scenario_json(game.recording.scenario()))))) == lines


def test_what_a_scene_sets_is_laid_over_the_save():
    game = loaded(MATCHING, switches=(50,), variables={1: 9}, player=(0, 0), chasers=((5, 0),), player_speed=6)
    assert (game.state.switches, game.state.variables[1], game.state.gold) == ({10, 50}, 9, 30)
    assert (game.player.position, game.player.move_speed) == ((0, 0), 6)
    assert [event.position for event in game.map.events.values() if event.chases] == [(5, 0)]


def test_on_another_map_a_save_gives_its_state_and_speed_but_no_ride_or_running_event():
    assert loaded(FAST, map=18).player.move_speed == 5
    assert loaded(IN_BOAT, map=18).player.vehicle is None
    game = loaded(MID_EVENT, map=18)
    assert (game.map.id, 11 in game.state.switches, game.interpreter.busy) == (18, True, False)
    assert "only the save's switches" in notes(game)


def test_the_notes_say_how_the_map_was_loaded():
    assert "the map starts afresh" in notes(loaded(STALE))
    assert "go on from where they were" in notes(loaded(MATCHING))
    assert "The game was saved during EV" in notes(loaded(MID_EVENT))


def test_variables_keep_any_value_and_each_game_has_its_own_arrays(monkeypatch):
    contents, array = contents_of(STALE), [b"text", "up", 1.5]
    array.append(array)
    contents["variables"].attributes["@data"] = [None, array, array, ruby("Quest"), False]
    contents["switches"].attributes["@data"] = [None, 5]
    contents["weather"] = ruby("Weather")
    stand_in(monkeypatch, contents)
    game = loaded(STALE)
    values = game.state.variables
    assert (values[1][:3], values[3], game.state.switch(1)) == (["text", Symbol("up"), 1.5], Opaque("Quest"), 5)
    assert values[1] is values[2] is values[1][3] is not game.loaded.save.variables[1]
    assert game.clone().state.variables[1] is not values[1]
    assert "objects of the game's scripts: variables 3." in notes(game)
    assert "added them to the save: weather." in notes(game)


def test_an_actor_keeps_hp_states_equipment_and_looks(monkeypatch):
    contents = contents_of(STALE)
    sword, nothing = ruby("Game_BaseItem", item_id=7), ruby("Game_BaseItem", item_id=0)
    sword.attributes["@class"] = Module("RPG::Weapon")
    hero = ruby("Game_Actor", name=b"Mio", character_name=b"Hurt", class_id=1, level=4, hp=0, mp=2, states=[1])
    hero.attributes |= {"@equips": [sword, *[nothing] * 6], "@param_plus": [20, 0], "@exp": {1: 300}}
    contents["actors"].attributes["@data"] = [None, hero]
    stand_in(monkeypatch, contents)
    game = loaded(STALE)
    actor = game.party.actor(1)
    assert (actor.level, actor.exp, actor.mp, actor.is_dead, actor.bonuses[0]) == (4, 300, 2, True, 20)
    assert actor.equips == ((True, 7), None, None, None, None)
    assert (game.actor(1).name, game.actor(1).character_name) == ("Mio", "Hurt")


@pytest.mark.parametrize(
    ("x", "cell", "words"), [(3.75, 4, "The player stood between cells"), (40, 40, "is off the map as it is now")]
)
def test_a_player_who_is_not_on_a_cell_of_the_map(monkeypatch, x, cell, words):
    contents = contents_of(STALE)
    contents["player"].attributes |= {"@x": x, "@real_x": x}
    stand_in(monkeypatch, contents)
    game = loaded(STALE)
    assert game.player.x == Game(game.project, replace(game.scenario)).player.x == cell
    assert words in notes(game)
    play(game, 30)


def test_a_save_does_not_outlive_its_file_being_saved_again(tmp_path):
    path = tmp_path / "Save01.rvdata2"
    for name, speed in ((STALE, 4), (FAST, 5)):
        path.write_bytes((PLAYED / name).read_bytes())
        assert Game(open_project(PLAYED), Scenario(save=str(path))).player.move_speed == speed
