import pytest

from rpgsim.analysis.run_notes import run_notes
from rpgsim.analysis.stalls import find_stalls
from rpgsim.data.codes import Code, CommonTrigger, Move, Trigger
from rpgsim.data.records import CommonEvent, Page
from rpgsim.game.edits import StopCommands
from rpgsim.game.happenings import EndKind
from rpgsim.game.scenario import Scenario
from tests.support.scenes import commands, play, route, scene

LOOP, AGAIN = (Code.LOOP,), (Code.REPEAT_ABOVE,)


def running(*items, trigger=Trigger.AUTORUN, **fields):
    return scene("A.P..", Scenario(input="R5000"), A=Page(trigger=trigger, commands=commands(*items)), **fields)


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ([(Code.WAIT, 5)], "EV001 'A' on map 1 is an Autorun that starts again each time it ends"),
        ([(Code.SCRIPT, "done"), (Code.WAIT, 5)], "It has script calls, which rpgsim never runs"),
        (
            [(Code.WAIT, 1), LOOP, [(Code.WAIT, 5)], AGAIN],
            "line 2 (Loop), begins a loop that has held the player",
        ),
        ([(Code.SET_MOVE_ROUTE, 0, route(Move.TURN_UP, repeat=True, wait=True))], "the route repeats"),
        ([(Code.SET_MOVE_ROUTE, -1, route(Move.MOVE_UP, wait=True))], "blocked by the edge of the map"),
        (
            [(Code.SET_MOVE_ROUTE, -1, route(Move.MOVE_UP)), (Code.ERASE_EVENT,)],
            "A Set Move Route holds the player",
        ),
    ],
)
def test_what_holds_the_player_is_named_and_commands_off_lets_go(items, words):
    game = running(*items)
    play(game, 400)
    (stall,) = find_stalls(game)
    assert words in stall.message
    assert (stall.holds_player, game.player.x) == (True, 2)
    game.edit(StopCommands())
    play(game, 40)
    assert (find_stalls(game), game.player.x) == ([], 4)


def test_a_long_cutscene_is_no_stall():
    count = [
        (Code.CONTROL_VARIABLES, 1, 1, 1, 0, 1),
        (Code.CONDITIONAL_BRANCH, 1, 1, 0, 3, 1),
        [(Code.BREAK_LOOP,)],
    ]
    game = running(LOOP, [(Code.WAIT, 5), *count], AGAIN, (Code.WAIT, 900), (Code.ERASE_EVENT,))
    assert not any(find_stalls(game) for _ in game.run(1000))
    assert game.player.x == 4


def test_a_stuck_parallel_process_is_named_without_blaming_it_for_the_player():
    game = running((Code.SET_MOVE_ROUTE, 0, route(Move.MOVE_LEFT, wait=True)), trigger=Trigger.PARALLEL)
    play(game, 200)
    assert [stall.holds_player for stall in find_stalls(game)] == [False]


def test_a_loop_without_a_pause_stops_the_game_until_commands_are_off():
    game = running(LOOP, [(Code.COMMENT, "")], AGAIN)
    play(game)
    assert (game.frame, game.ending.kind) == (1, EndKind.HANG)
    assert game.ending.message.startswith("EV001 'A' on map 1, line ")
    game.edit(StopCommands())
    play(game, 40)
    assert (game.ending, game.player.x) == (None, 4)


@pytest.mark.parametrize(
    ("items", "words"),
    [
        (
            [(Code.TRANSFER_PLAYER, 0, 9, 0, 0, 0, 0)],
            "line 1 (Transfer Player), sends the player to map 9, which does not",
        ),
        ([(Code.CHANGE_TILESET, 9)], "asks for tileset 9"),
        (
            [(Code.CALL_COMMON_EVENT, 1)],
            "common event 1 'Echo', line 1 (Call Common Event), nests common events",
        ),
        (
            [(Code.CONTROL_VARIABLES, 1, 1, 0, 0, 9), *[(Code.CONTROL_VARIABLES, 1, 1, 3, 1, 1)] * 40],
            "thousands of digits",
        ),
    ],
)
def test_what_would_crash_the_game_stops_it_with_a_message(items, words):
    echo = CommonEvent(1, "Echo", CommonTrigger.NONE, 1, commands((Code.CALL_COMMON_EVENT, 1)))
    game = running(*items, common_events=[echo])
    play(game)
    assert game.ending.kind is EndKind.ERROR
    assert words in game.ending.message


def test_skipped_scripts_and_guesses_are_counted_by_event():
    game = running(
        (Code.SCRIPT, "a"),
        (Code.CONDITIONAL_BRANCH, 12, "b"),
        (Code.CONTROL_VARIABLES, 1, 1, 0, 4, "c"),
        (Code.SET_MOVE_ROUTE, 0, route((Move.SCRIPT, "d"), wait=True)),
        (Code.BATTLE_PROCESSING, 0, 1, False, False),
        (Code.ERASE_EVENT,),
    )
    play(game, 10)
    assert list(run_notes(game)) == [
        "Skipped 4 script calls in EV001 'A' on map 1.",
        "EV001 'A' on map 1: A battle was counted as won.",
    ]
