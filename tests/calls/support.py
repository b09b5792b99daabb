"""Small games that make one script call."""

from rpgsim.data.codes import Code, Move, Trigger
from rpgsim.data.records import Page
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import commands, play, scene, walker

ROOM = """
    P......
    .......
    ..A....
    .......
    ......B
"""


def script(text):
    """The Script command with its further lines."""
    first, *rest = text.split("\n")
    return (Code.SCRIPT, first), *((Code.SCRIPT_LINE, line) for line in rest)


def set_to(variable_id, text):
    return Code.CONTROL_VARIABLES, variable_id, variable_id, 0, 4, text


def switch_on(switch_id):
    return Code.CONTROL_SWITCHES, switch_id, switch_id, 0


def once(*items):
    return Page(trigger=Trigger.PARALLEL, commands=commands(*items, (Code.ERASE_EVENT,)))


def lines(*texts, **fields):
    """A page whose own route has these Script lines, or other move commands."""
    return walker(*((Move.SCRIPT, text) if isinstance(text, str) else text for text in texts), **fields)


def game_with(page, *, other=None, frames=1, **scenario):
    """`page` is event 1, at 2,2. Event 2 stands at 6,4."""
    game = scene(ROOM, Scenario(**scenario), A=page, B=other or Page())
    play(game, frames)
    return game


def after(*items, **options):
    return game_with(once(*items), **options)


def value_of(text):
    game = after(set_to(1, text))
    assert not game.ending
    assert not game.calls.skipped
    return game.state.variables[1]


def reasons(game):
    return [skipped.refusal.reason for skipped in game.calls.skipped]
