"""Battles, shops and menus: screens that take the map's place for a while. Each closes within its frame."""

from rpgsim.data.codes import Code
from rpgsim.game.answering import settle
from rpgsim.game.happenings import Guess
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.interpreter.waits import ONE_FRAME, Wait
from rpgsim.game.question import AnswerKind, Battle

_SAME_AS_ENCOUNTERS = 2


def _battle(run: ListRun, parameters: Parameters) -> Wait | None:
    game, (how, troop, can_escape, can_lose) = run.game, parameters[:4]
    troop_id = None if how == _SAME_AS_ENCOUNTERS else run.values(how, [troop])[0]
    battle = Battle(run.source, troop_id, bool(can_escape), bool(can_lose))
    if game.is_played and game.has_reader and not game.answers.to_come[AnswerKind.BATTLE]:
        run.question = battle
        game.open_battles += (battle,)
    elif (branch := settle(game, battle)) is None:
        return ONE_FRAME  # The game is over.
    else:
        run.branch = branch
    return _open_screen(run)


def _shop(run: ListRun, _: Parameters) -> Wait | None:
    while run.next_code == Code.SHOP_GOODS:
        run.index += 1
    run.assume(Guess.NOTHING_BOUGHT)
    return _open_screen(run)


def _name_input(run: ListRun, _: Parameters) -> Wait | None:
    run.assume(Guess.NAME_KEPT)
    return _open_screen(run)


def _open_screen(run: ListRun, _: Parameters = ()) -> Wait | None:
    if not run.game.is_played:
        return None
    run.game.screen_is_open = True
    return ONE_FRAME


HANDLERS: dict[int, Handler] = {
    Code.BATTLE_PROCESSING: _battle,
    Code.SHOP_PROCESSING: _shop,
    Code.NAME_INPUT_PROCESSING: _name_input,
    Code.OPEN_MENU_SCREEN: _open_screen,
    Code.OPEN_SAVE_SCREEN: _open_screen,
}
