"""The party's members, looks and belongings."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rpgsim.data.codes import ADD, ON, Code
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.interpreter.waits import ForFollowers, Wait
from rpgsim.game.party.actor import GameActor, Gear
from rpgsim.game.state import MAX_ITEMS

MAX_GOLD = 99_999_999


def _change(run: ListRun, held: int, given: Parameters, limit: int) -> int:
    (amount,) = run.values(given[1], given[2:3])
    return max(0, min(held + (amount if given[0] == ADD else -amount), limit))


def _change_gold(run: ListRun, parameters: Parameters) -> None:
    run.state.gold = _change(run, run.state.gold, parameters, MAX_GOLD)


def _change_stock(run: ListRun, stock: Counter[int], parameters: Parameters) -> None:
    stock[parameters[0]] = _change(run, stock[parameters[0]], parameters[1:], MAX_ITEMS)
    run.state.needs_refresh = True


def _change_gear(run: ListRun, parameters: Parameters, *, is_weapon: bool) -> None:
    stock = run.state.weapons if is_weapon else run.state.armors
    if any(parameters[4:5]) and parameters[1] != ADD and run.game.scenario.game_data:  # Include Equipment.
        (amount,) = run.values(parameters[2], parameters[3:4])
        run.game.party.discard(Gear(is_weapon, parameters[0]), amount - stock[parameters[0]])
    _change_stock(run, stock, parameters)


def _change_party_member(run: ListRun, parameters: Parameters) -> None:
    game, actor_id = run.game, parameters[0]
    # Setting an actor up hands the party any starting equipment that they can't wear, so it matters when that is done.
    has_stats = game.scenario.game_data and actor_id in game.project.party_data.actors
    if has_stats:
        game.party.actor(actor_id)
    if parameters[1] == ADD and parameters[2:3] == (1,):  # Initialize.
        game.changed_actors.pop(actor_id, None)
        if has_stats:
            game.party.actors[actor_id] = GameActor(game, actor_id)
    game.set_party_member(actor_id, parameters[1] == ADD)


def _change_player_followers(run: ListRun, parameters: Parameters) -> None:
    run.game.player.followers.shown = parameters[0] == ON
    run.game.player.refresh()


def _gather_followers(run: ListRun, _: Parameters) -> Wait | None:
    run.game.player.followers.gathering = True
    return ForFollowers()


def _change_transparency(run: ListRun, parameters: Parameters) -> None:
    run.game.player.transparent = parameters[0] == ON


def _change_actor_graphic(run: ListRun, parameters: Parameters) -> None:
    game, (actor_id, name, index) = run.game, parameters[:3]
    game.changed_actors[actor_id] = replace(game.actor(actor_id), character_name=name, character_index=index)
    game.player.refresh()


HANDLERS: dict[int, Handler] = {
    Code.CHANGE_GOLD: _change_gold,
    Code.CHANGE_ITEMS: lambda run, given: _change_stock(run, run.state.items, given),
    Code.CHANGE_WEAPONS: partial(_change_gear, is_weapon=True),
    Code.CHANGE_ARMOR: partial(_change_gear, is_weapon=False),
    Code.CHANGE_PARTY_MEMBER: _change_party_member,
    Code.CHANGE_PLAYER_FOLLOWERS: _change_player_followers,
    Code.GATHER_FOLLOWERS: _gather_followers,
    Code.CHANGE_TRANSPARENCY: _change_transparency,
    Code.CHANGE_ACTOR_GRAPHIC: _change_actor_graphic,
    Code.CHANGE_VEHICLE_GRAPHIC: lambda run, given: run.game.vehicles[given[0]].set_graphic(given[1], given[2]),
}
