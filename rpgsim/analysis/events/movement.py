"""Why an event moves as it does, or does not move. `chase/chase_status.py` has the part for chasers."""

from collections.abc import Iterator
from dataclasses import replace

from rpgsim.analysis.cause import MAP_KINDS, Kind
from rpgsim.analysis.chase.chase_status import cannot_catch, chase_status, no_route
from rpgsim.analysis.chase.chasers import describe_chaser
from rpgsim.analysis.chase.guard_status import guard_status
from rpgsim.analysis.chase.nearness import waking_range
from rpgsim.analysis.chase.tag_faults import tag_faults
from rpgsim.analysis.events.route_status import resting, route_blocked, route_over, skipped_move
from rpgsim.analysis.events.status import State, Status
from rpgsim.analysis.fix_changes import on_pages
from rpgsim.analysis.steps.blockers import blocker_of_all
from rpgsim.analysis.words.page_words import numbers_where, pages_of
from rpgsim.analysis.words.route_words import blocker_of_route
from rpgsim.analysis.words.rule_words import credit
from rpgsim.analysis.words.tile_words import where
from rpgsim.data.codes import Move, MoveType
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.chase.sendings import is_after_player, sendings_of
from rpgsim.game.scripted.event import ScriptedEvent
from rpgsim.geometry import STRAIGHT
from rpgsim.scenario.what_if import Setting
from rpgsim.scripts.ruleset import CallMeaning


def movement_status(event: GameEvent) -> Status:
    waits_for_player = event.is_chaser and not event.chases and waking_range(event) is not None
    if event.frozen and (event.move_route_forcing or not waits_for_player):
        return _frozen(event)
    if event.pursuit.rest_frames and event.pursuit.applies:
        return Status(State.GIVING_WAY, "It was pushed against, and stands aside for a moment.")
    if event.guard and not (event.is_in_cutscene or event.locked) and (status := guard_status(event, event.guard)):
        return status
    if not event.chases and is_after_player(event) and not event.locked:
        return _sent_otherwise(event)
    if event.move_route_forcing:
        if event.chases and event.move_route and Move.MOVE_TOWARD_PLAYER in event.move_route.codes:
            return chase_status(event)
        return route_blocked(event) or Status(State.FORCED, "It follows a route that a command gave it.")
    if isinstance(event, ScriptedEvent) and event.fleeing and not event.hunting:
        return Status(State.WALKING, "It flees from the player, who is within its @flee_range.", kind=Kind.SCRIPT)
    if event.is_chaser and not is_after_player(event):
        return Status(State.SLEEPING, f"It is not chasing yet. {describe_chaser(event).needs}", kind=Kind.PAGE)
    if event.page is None:
        if event.erased:
            return Status(State.NO_PAGE, "It is erased, so it is unseen and in nobody's way.", kind=Kind.ERASED)
        return Status(State.NO_PAGE, "No page's conditions hold, so it is unseen and in nobody's way.", kind=Kind.PAGE)
    if event.move_type is MoveType.FIXED and not event.chases:
        return _fixed(event)
    if event.locked and event not in event.map.touches.touching:
        return Status(State.LOCKED, "It has started, and stands still until its commands end.", kind=Kind.BUSY)
    if event.move_type is MoveType.CUSTOM and event.route_command is None and not _is_hunting(event):
        return route_over(event)
    if not event.is_awake():
        return _off_screen(event)
    if event.chases:
        return chase_status(event)
    walking = Status(State.WALKING, "It moves as its page says.")
    return route_blocked(event) or _goes_nowhere(event) or resting(event) or walking


def movement_notes(event: GameEvent, status: Status) -> Iterator[Status]:
    """What else is wrong, whatever it is doing now."""
    if unable := cannot_catch(event):
        yield unable
    if event.chases and status.state is State.OFF_SCREEN and (cut_off := no_route(event)):
        yield cut_off
    if skipped := skipped_move(event):
        yield skipped
    for fault in tag_faults(event.data):
        yield Status(status.state, fault.problem, fault.fix, kind=Kind.PAGE)


def _is_hunting(event: GameEvent) -> bool:
    """Whether Event Chase Player has taken over from its page's movement."""
    return isinstance(event, ScriptedEvent) and event.hunting


def _fixed(event: GameEvent) -> Status:
    assert event.page is not None
    if not event.page.move_route.changes_cell:
        return Status(State.FIXED, "Its Autonomous Movement is Fixed.", kind=Kind.MOVEMENT)
    return Status(
        State.FIXED,
        "Its Autonomous Movement is Fixed, so the Move Route that its page still holds is not used.",
        f"To use that route, set Type to Custom on {pages_of(event.data, [event.page_number or 1])}.",
        kind=Kind.MOVEMENT,
        what_if=on_pages(event, [event.page_number or 1], Setting.MOVE, MoveType.CUSTOM),
    )


def _off_screen(event: GameEvent) -> Status:
    columns, rows = event.game.rules.ruleset.awake_range
    return Status(
        State.OFF_SCREEN,
        f"The engine freezes events more than {columns:g} columns or {rows:g} rows from the centre of "
        "the screen. It will move once the player comes near.",
        "To move it from afar, give it a Set Move Route from a Parallel Process: those run at any distance.",
        kind=Kind.OFF_SCREEN,
    )


def _frozen(event: GameEvent) -> Status:
    by = credit(event.game.rules.ruleset.origin("anti_lag"))
    return Status(
        State.OFF_SCREEN,
        f"It is frozen by {by} while it is off screen, even on a Set Move Route.",
        "Bring the player or the camera near first, or exempt the event as that script's instructions say.",
        kind=Kind.OFF_SCREEN,
    )


def _goes_nowhere(event: GameEvent) -> Status | None:
    """An event whose every step is skipped, or that has no step to make."""
    route = event.move_route if event.move_type is MoveType.CUSTOM else None
    if route and Move.SCRIPT in route.codes and event.source in event.game.skipped_scripts:
        message = "Its route has a script call that rpgsim skips, so it may move otherwise in your game."
        return Status(State.SCRIPTED, message, kind=Kind.SCRIPT)
    if route and not route.changes_cell and Move.SCRIPT not in route.codes:
        return Status(State.FIXED, "Its Move Route has no step in it.", kind=Kind.MOVEMENT)
    if event.moving:
        return None
    blocker = blocker_of_route(event, route) if route else blocker_of_all(event, STRAIGHT)
    if blocker is None:
        return None
    message = f"Every step that it could make from {where(event.position)} is closed. {blocker.message}"
    status = Status.blaming(blocker, State.BLOCKED, message, blocker.fix)
    if blocker.kind in MAP_KINDS:
        numbers = numbers_where(event.data, lambda page: page.moves and not page.through, event.page_number)
        fix = f"Put it on open ground, or tick Through on {pages_of(event.data, numbers)}."
        return replace(status, fix=fix, what_if=on_pages(event, numbers, Setting.THROUGH, True))
    return status


def _sent_otherwise(event: GameEvent) -> Status:
    """A chaser that a Parallel Process or a script call moves."""
    chaser = describe_chaser(event)
    call = next(each for each in sendings_of(event) if each.is_in_force(event)).call(event.game.rules.dialect)
    if call and not event.moving:
        if call.meaning is CallMeaning.NOTHING:
            message = f"{chaser.how} By a rule that you set, that call does nothing."
            return Status(State.SCRIPTED, message, kind=Kind.SCRIPT)
        if call.refusal or (event.game.skipped_scripts and not event.game.scenario.script_calls):
            message = f"{chaser.how} rpgsim skips that call, so it stands still here and may chase in your game."
            fix = f"To see the chase, set the rule {chaser.rule}." if chaser.rule else ""
            return Status(State.SCRIPTED, message, fix, kind=Kind.SCRIPT)
    if not (event.move_route_forcing or event.is_awake()) and chaser.steered and event.move_type is MoveType.CUSTOM:
        return _off_screen(event)
    status = chase_status(event)
    kind = status.kind or (None if chaser.steered else Kind.NOT_STEERED)
    return replace(status, message=f"{status.message} {chaser.how}", kind=kind)
