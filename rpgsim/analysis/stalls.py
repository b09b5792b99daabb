"""Noticing that a game waits for something that will not come."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rpgsim.analysis.route_words import BLOCKED_ROUTE_FIX, describe_move, route_blocker
from rpgsim.data.codes import Code
from rpgsim.game.characters.character import GameCharacter
from rpgsim.game.game import Game
from rpgsim.game.interpreter.interpreter import Interpreter, MainInterpreter
from rpgsim.game.interpreter.list_run import ListRun
from rpgsim.game.interpreter.waits import ForEventLeftBehind, ForRoute
from rpgsim.game.state import FRAMES_PER_SECOND
from rpgsim.geometry import OFF_MAP

BLOCKED_FRAMES = 90
REPEATING_FRAMES = 90
LOOP_FRAMES = 300
INTERRUPTIONS = 30
# Lines that only continue or close another command are numbered from 400.
_NAMED_CODES = range(Code.SHOW_TEXT, 400)


@dataclass(frozen=True, slots=True)
class Stall:
    message: str
    fix: str
    holds_player: bool


def find_stalls(game: Game) -> list[Stall]:
    """What has been stuck for a while, as of this frame. Whatever holds the player comes first."""
    if not game.commands or game.ending:
        return []
    stalls = list(_main_stalls(game))
    _, *parallel = game.interpreters()
    for interpreter in parallel:
        stalls += _waiting_stalls(interpreter, holds_player=False)
    if not any(stall.holds_player for stall in stalls):
        stalls += _player_stalls(game)
    return sorted(stalls, key=lambda stall: not stall.holds_player)


def _player_stalls(game: Game) -> Iterator[Stall]:
    """A route can hold the player with no list waiting for it."""
    player = game.player
    if player.move_route_forcing and not game.interpreter.busy and (trouble := _route_trouble(player)):
        yield Stall(f"A Set Move Route holds the player, and {trouble[0]}", trouble[1], holds_player=True)


def _main_stalls(game: Game) -> Iterator[Stall]:
    main = game.interpreter
    if waits := list(_waiting_stalls(main, holds_player=True)):
        yield from waits
    elif main.repeating and game.player.last_turn < main.repeating_since <= game.frame - REPEATING_FRAMES:
        yield _repeating_stall(main)
    elif main.busy:
        waiter = main.runs[-1]
        if waiter.command.code == Code.GATHER_FOLLOWERS and (trouble := _gather_trouble(game)):
            yield Stall(f"{waiter.where} waits for the followers, but {trouble[0]}", trouble[1], holds_player=True)
        for run in main.runs:
            if run.looping_since is not None and game.frame - run.looping_since >= LOOP_FRAMES:
                yield Stall(
                    f"{run.describe_line(run.loop_start)} begins a loop that has held the player for over "
                    f"{LOOP_FRAMES // FRAMES_PER_SECOND} seconds.{_what_was_skipped(run)}",
                    "Check what should lead to its Break Loop. It may be waiting for a key.",
                    holds_player=True,
                )
                return


def _repeating_stall(main: MainInterpreter) -> Stall:
    autoruns, run = all(main.repeating.values()), main.runs[0]
    if len(main.repeating) > 1:
        what = f"{' and '.join(map(str, main.repeating))} take turns"
    else:
        what = f"{run.source} {'is an Autorun that ' * autoruns}starts again each time it ends"
    return Stall(
        f"{what}, with no turn for the player in between. {_last_line(run)}{_what_was_skipped(run)}",
        "If the real game is stuck too, end it with a self switch that leads to an empty page, or with Erase Event."
        if autoruns
        else "Check whether its route or transfer brings the player back onto it.",
        holds_player=True,
    )


def _waiting_stalls(interpreter: Interpreter, *, holds_player: bool) -> Iterator[Stall]:
    if not interpreter.busy:
        return
    run = interpreter.runs[-1]
    if isinstance(run.wait, ForEventLeftBehind):
        yield Stall(
            f"{run.where} waits for {run.wait.label} to finish a route, but that event was left on another map.",
            "Let the route finish before the transfer.",
            holds_player,
        )
    character = run.wait.character(run.game) if isinstance(run.wait, ForRoute) else None
    if character is not None and character.move_route_forcing and (trouble := _route_trouble(character)):
        yield Stall(
            f"{run.where} waits for {character.label} to finish a route, but {trouble[0]}",
            trouble[1],
            holds_player or character is run.game.player,
        )


def _route_trouble(character: GameCharacter) -> tuple[str, str] | None:
    """Why a forced route cannot finish, and the fix."""
    command, route = character.route_command, character.move_route
    if command is not None and character.failed_ticks >= BLOCKED_FRAMES:
        blocker = found.culprit if (found := route_blocker(character)) else "what stands round it"
        return (
            f"its '{describe_move(command)}' from {character.x},{character.y} is blocked by {blocker}.",
            BLOCKED_ROUTE_FIX,
        )
    for source, times in Counter(character.interruptions).most_common(1):
        if times >= INTERRUPTIONS:
            return f"{source} keeps giving it a new route.", "Turn that event off meanwhile, or have its route wait."
    if route is not None and route.repeat:
        return (
            "the route repeats, so it never ends.",
            "Untick Repeat Action or Wait for Completion on the route.",
        )
    if command is None:
        return "the route has lost its end.", "Open the Set Move Route in the editor and save it again."
    return None


def _gather_trouble(game: Game) -> tuple[str, str] | None:
    player = game.player
    if player.cell == OFF_MAP and not player.moving:
        return "the player is off the map.", "Shorten the Jump that takes the player there."
    return _route_trouble(player) if player.move_route_forcing else None


def _last_line(run: ListRun) -> str:
    lines = [index for index, command in enumerate(run.commands) if command.code in _NAMED_CODES]
    return f"The last command is {run.describe_command(lines[-1])}." if lines else ""


def _what_was_skipped(run: ListRun) -> str:
    if run.source in run.game.skipped_scripts:
        return " It has a script call that rpgsim skipped, so the real game may go on."
    if any(assumption.source == run.source for assumption in run.game.assumptions):
        return " rpgsim had to guess a choice or an outcome in it, so the real game may go on."
    return ""
