import random

import pytest

from rpgsim.data.codes import Code, Move, MoveType, Trigger
from rpgsim.data.records import Page
from rpgsim.game.trace import trace
from rpgsim.geometry import STRAIGHT, UP
from rpgsim.lab.state_key import LEFT_OUT, StateKeys
from rpgsim.scenario.keys import NO_KEYS, Keys
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import commands, scene, walker


def future(game, seed):
    """Where everyone goes under some keys, and what starts."""
    dice, game, seen = random.Random(seed), game.clone(), []
    for _ in range(12):
        keys = Keys(dice.choice((0, *STRAIGHT)), dash=True)
        for _ in range(8):
            game.update(keys)
            seen.append((game.player.position, [each.position for each in game.map.events.values()]))
    return seen, game.state.switches, game.state.variables


@pytest.mark.parametrize("mode", ["astar", "stock"])
def test_games_with_equal_keys_have_equal_futures(mode):
    start = scene(
        "P..#.C .#.... W..R.C",
        Scenario(chase=mode),
        party=(1, 2),
        W=walker(Move.MOVE_RIGHT, Move.MOVE_LEFT, skippable=True, move_frequency=4),
        R=Page(move_type=MoveType.RANDOM, move_frequency=3),
    )
    keys, dice, futures, repeats = StateKeys(), random.Random(1), {}, 0
    for _ in range(150):
        game = start.clone()
        for _ in range(dice.randrange(2, 8)):
            game.update(Keys(dice.choice((0, *STRAIGHT)), dash=True))
            while game.player.moving:
                game.update(Keys(dash=True))
        key = keys.of(game)
        repeats += key in futures
        assert futures.setdefault(key, mine := future(game, 0)) == mine
    assert repeats > 10


def test_time_and_facing_count_only_where_they_are_read():
    def differs(*lines):
        game = scene("P.W", W=Page(trigger=Trigger.PARALLEL, commands=commands(*lines)))
        keys, later = StateKeys(), game.clone()
        for _ in range(2):
            game.update(NO_KEYS)
        for _ in range(4):
            later.update(Keys(UP))
        return keys.of(game) != keys.of(later)

    assert not differs((Code.COMMENT, ""))
    assert differs((Code.CONDITIONAL_BRANCH, 6, -1, UP), [], (Code.BRANCH_END,))
    assert differs((Code.CONTROL_VARIABLES, 1, 1, 0, 3, 7, 4, 0))


def test_what_is_left_out_exists():
    game = scene("P.C", party=(1, 2))
    list(trace(game))
    held = {*vars(game), *vars(game.map), *vars(game.state), *vars(game.rules), *vars(game.player.followers)}
    held |= {*vars(game.map.camera), *vars(game.map.camera.horizontal)}
    for kind, names in LEFT_OUT.items():
        assert all(name in held or hasattr(kind, name) for name in names.split()), kind
