"""Fixes, and what to type next."""

from rpgsim.analysis.cause import Cause
from rpgsim.analysis.chasers import Chaser
from rpgsim.cli import terminal
from rpgsim.game.game import Game
from rpgsim.scenario.edits import Edit, SetSelfSwitch, SetSwitch, SetVariable


def say_cause(cause: Cause, indent: int = 2) -> None:
    terminal.say(" " * indent, cause.message)
    if cause.fix:
        terminal.say(" " * (indent + 2), ("Fix: ", "bold"), cause.fix)


def no_chaser(game: Game) -> str:
    """It names the map, since a transfer may have left the one that was asked for."""
    label = game.project.map_infos[game.map.id].label if game.map.id in game.project.map_infos else "this map"
    return f"There is no chaser on {label}. Add one with --chaser X,Y, or see `rpgsim info` for maps that have some."


def how_to_wake(chaser: Chaser) -> str:
    """Its condition and, if options can meet all of it, those options."""
    game = chaser.event.game
    options = [_option_for(edit) for edit in chaser.wake]
    # After a transfer, --self-switch would go to an event of the first map.
    if options and all(options) and game.map.id == game.scenario.map:
        return f"{chaser.needs} Try {' '.join(options)}."
    return chaser.needs


def _option_for(edit: Edit) -> str:
    match edit:
        case SetSwitch(number, True):
            return f"--switch {number}"
        case SetVariable(number, value):
            return f"--variable {number}={value}"
        case SetSelfSwitch(event, letter, True):
            return f"--self-switch {event}:{letter}"
    return ""
