"""Fixes, and what to type next."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from rpgsim.analysis.cause import Cause
from rpgsim.analysis.chase.chasers import Chaser, list_chasers
from rpgsim.analysis.events.event_report import report_event
from rpgsim.analysis.events.status import State
from rpgsim.analysis.notes.run_notes import run_notes
from rpgsim.analysis.stalls import Stall, find_stalls
from rpgsim.cli import terminal
from rpgsim.game.game import Game
from rpgsim.game.happenings import EndKind
from rpgsim.game.world import World
from rpgsim.scenario.edits import Edit, PlacePlayer, SetSelfSwitch, SetSwitch, SetVariable


def say_cause(cause: Cause, indent: int = 2) -> None:
    terminal.say(" " * indent, cause.message)
    say_fix(cause, indent + 2)


def say_fix(cause: Cause, indent: int = 4, heading: str = "Fix: ") -> None:
    if cause.fix:
        terminal.say(" " * indent, (heading, "bold"), cause.fix)
    if cause.what_if:
        terminal.say(" " * indent, ("Try it: ", "bold"), " ".join(f"--what-if {change}" for change in cause.what_if))


def no_chaser(game: World) -> str:
    """It names the map, since a transfer may have left the one that was asked for."""
    label = game.project.map_infos[game.map.id].label if game.map.id in game.project.map_infos else "this map"
    return f"There is no chaser on {label}. Add one with --chaser X,Y, or see `rpgsim info` for maps that have some."


def how_to_wake(chaser: Chaser) -> str:
    """Its condition and, if options can meet all of it, those options."""
    options = wake_options(chaser)
    return f"{chaser.needs} Try {options}." if options else chaser.needs


def wake_options(chaser: Chaser) -> str:
    game = chaser.event.game
    options = [option_for(edit) for edit in chaser.wake]
    # After a transfer, --self-switch would go to an event of the first map.
    if not (all(options) and game.map.id == game.scenario.map):
        options = []
    if chaser.rule and (options or chaser.awake):
        options.append(f"--rule {_quoted(chaser.rule)}")
    return " ".join(options)


def _quoted(argument: str) -> str:
    """For the Command Prompt on Windows, which knows no single quotes, and elsewhere for a shell that expands `$`."""
    return '"{}"'.format(argument.replace('"', '\\"')) if sys.platform == "win32" else shlex.quote(argument)


def try_options(edits: Iterable[Edit]) -> str:
    """A sentence to append, if options can make all of these edits."""
    options = [option_for(edit) for edit in edits]
    return f" Try {' '.join(options)}." if options and all(options) else ""


def chaser_status(chaser: Chaser) -> tuple[State, str]:
    """What it is doing, with what to type if it waits to be woken or brought in."""
    status = report_event(chaser.event).status
    if status.state is State.SLEEPING:
        return status.state, f"{chaser.how} {how_to_wake(chaser)}".lstrip()
    options = wake_options(chaser)
    return status.state, f"{status.message} Try {options}." if options else status.message


def note_run(game: Game, stalls: list[Stall] | None = None) -> None:
    """Where the run may have parted from a playtest, and why it stopped if it did."""
    stalls = find_stalls(game) if stalls is None else stalls
    for note in run_notes(game, stalls):
        terminal.note(note)
    fault = game.ending if game.ending and game.ending.is_fault else None
    if fault:
        terminal.note(f"Stopped in frame {game.frame}. {fault.message}")
    if (fault and fault.kind is EndKind.HANG) or any(stall.holds_player for stall in stalls):
        terminal.note("To go on with event commands off, add --no-commands.")


def option_for(edit: Edit) -> str:
    """What to type for this edit, or nothing if no option makes it."""
    match edit:
        case SetSwitch(number, True):
            return f"--switch {number}"
        case SetVariable(number, value):
            return f"--variable {number}={value}"
        case PlacePlayer(x, y):
            return f"--player {x},{y}"
        case SetSelfSwitch(event, letter, True):
            return f"--self-switch {event}:{letter}"
    return ""


def save_gif(game: Game, path: Path) -> None:
    """Draw a new game's scenario, with a progress bar, and say what art was missing."""
    from rpgsim.draw.export import gif

    with terminal.progress_bar("Drawing frames") as progress:
        notes = gif.save_gif(game, path, progress)
    for note in notes:
        terminal.note(note)


def why_nobody_chases(game: Game) -> str:
    """For a scene in which no chaser is awake."""
    chasers = list_chasers(game)
    if not chasers:
        return no_chaser(game)
    return f"Every chaser here is asleep. {chasers[0].event.label}: {chaser_status(chasers[0])[1]}"
