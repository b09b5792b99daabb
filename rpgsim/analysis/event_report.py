"""What an event is doing and why: the answer to "why is my monster stuck?"."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rpgsim.analysis.barrier import find_barrier
from rpgsim.analysis.blockers import first_blocker, what_blocks
from rpgsim.analysis.chasers import describe_chaser
from rpgsim.analysis.conditions import requirements
from rpgsim.analysis.route_words import BLOCKED_ROUTE_FIX, describe_move, route_blocker
from rpgsim.data.codes import Move, MoveType
from rpgsim.game.characters.event import APPROACH_RANGE, GameEvent
from rpgsim.game.chase.routing import RouteQuery
from rpgsim.game.chase.touches import how_to_mend_dud, why_touch_is_dud
from rpgsim.geometry import NAMES, OFF_MAP, STRAIGHT, Cell, toward
from rpgsim.text import count

_STEPS_COUNTED = 300


class State(StrEnum):
    NO_PAGE = "No active page"
    SLEEPING = "Sleeping"
    FIXED = "Standing"
    LOCKED = "Running its commands"
    FORCED = "On a Set Move Route"
    OFF_SCREEN = "Asleep off screen"
    FREQUENCY = "Waiting on frequency"
    BLOCKED = "Blocked"
    NO_ROUTE = "No route"
    ROUTE_OVER = "Route over"
    TOUCHING = "Touching the player"
    UNABLE_TO_CATCH = "Unable to catch"
    CHASING = "Chasing"
    WALKING = "Walking"


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    message: str
    fix: str = ""
    cell: Cell | None = None
    """The place that the message blames, if any."""


@dataclass(frozen=True, slots=True)
class EventReport:
    status: Status
    notes: tuple[Status, ...]
    """What else is wrong, whatever it is doing now."""
    pages: tuple[str, ...]
    """Why this page and no later one."""
    route: tuple[str, ...]
    route_index: int


def report_event(event: GameEvent) -> EventReport:
    """It can take a few milliseconds on the largest maps, so do not ask every frame."""
    status = _status(event)
    follows_route = event.move_route_forcing or event.move_type is MoveType.CUSTOM
    commands = event.move_route.commands if follows_route and event.move_route else ()
    return EventReport(
        status=status,
        notes=tuple(note for note in _notes(event, status) if note != status),
        pages=tuple(_page_reasons(event)),
        route=tuple(map(describe_move, commands)),
        route_index=event.move_route_index,
    )


def _page_reasons(event: GameEvent) -> Iterator[str]:
    if event.erased:
        yield "Erase Event has removed it until the map is loaded again."
        return
    active = event.page_number
    first = active or 1
    for number, page in enumerate(event.data.pages[first - 1 :], first):
        needs = requirements(event, page.condition)
        if number == active:
            reason = " and ".join(need.text for need in needs) or "it has no conditions"
            yield f"Page {number} is active: {reason}."
        else:
            yield f"Page {number} waits until {' and '.join(need.text for need in needs if not need.met)}."


def _status(event: GameEvent) -> Status:
    if event.move_route_forcing:
        if event.chases and event.move_route and Move.MOVE_TOWARD_PLAYER in event.move_route.codes:
            return _chase_status(event)
        return _route_blocked(event) or Status(State.FORCED, "It follows a route that a command gave it.")
    if event.is_chaser and not event.chases:
        return Status(State.SLEEPING, f"Its chasing page is not active. {describe_chaser(event).needs}")
    if event.page is None:
        return Status(State.NO_PAGE, "No page's conditions hold, so it is unseen and in nobody's way.")
    if event.move_type is MoveType.FIXED:
        return Status(State.FIXED, "Its Autonomous Movement is Fixed.")
    if event.locked and event not in event.map.touches.touching:
        return Status(State.LOCKED, "It has started, and stands still until its commands end.")
    if event.move_type is MoveType.CUSTOM and event.route_command is None:
        return _route_over(event)
    if not event.is_awake():
        columns, rows = event.game.rules.ruleset.awake_range
        return Status(
            State.OFF_SCREEN,
            f"The engine freezes events more than {columns:g} columns or {rows:g} rows from the centre of "
            "the screen. It will move once the player comes near.",
            "To move it from afar, give it a Set Move Route from a Parallel Process: those run at any distance.",
        )
    if event.chases:
        return _chase_status(event)
    return _route_blocked(event) or _waiting(event) or Status(State.WALKING, "It moves as its page says.")


def _chase_status(event: GameEvent) -> Status:
    command = event.route_command
    if command and command.code != Move.MOVE_TOWARD_PLAYER and (stuck := _route_blocked(event)):
        return stuck
    sx, sy = event.offset_from(event.game.player)
    if abs(sx) + abs(sy) <= 1:
        place = "beside the player" if sx or sy else "on the player's own cell, from which it cannot bump them"
        return _cannot_catch(event) or Status(State.TOUCHING, f"It is {place}.")
    if OFF_MAP in (event.cell, event.game.player.cell):
        who = "It" if event.cell == OFF_MAP else "The player"
        return Status(State.NO_ROUTE, f"{who} is off the map.", "Shorten the Jump that led there.")
    if no_route := _no_route(event):
        return no_route
    if not event.pursuit.applies:
        return _greedy_status(event, sx, sy)
    if event.pursuit.gave_up and (limit := event.game.rules.give_up) is not None:
        return Status(State.NO_ROUTE, f"It has given up: the player is more than {count(limit, 'step')} away.")
    cells = event.pursuit.planned_cells(_STEPS_COUNTED + 1)
    if event.pursuit.blocked and cells:
        there = event.map.geometry.position(cells[0])
        sides = (side for side in STRAIGHT if event.map.geometry.neighbour(*event.position, side) == there)
        if blocker := first_blocker(event, sides):
            message = f"It is blocked by {blocker.name}. After a second it tries a way round."
            return Status(State.BLOCKED, message, cell=blocker.cell)
    plan = "It is going round a jam" if event.pursuit.detour else "It follows the best route"
    length = count(len(cells), "step") if len(cells) <= _STEPS_COUNTED else f"over {_STEPS_COUNTED} steps"
    message = f"{plan}, {length} long." if cells else "It has a route to the player."
    return _route_blocked(event) or _waiting(event) or Status(State.CHASING, message)


def _greedy_status(event: GameEvent, sx: int, sy: int) -> Status:
    if event.move_type is MoveType.APPROACH and abs(sx) + abs(sy) >= APPROACH_RANGE:
        return Status(State.WALKING, f"Stock Approach walks at random from {APPROACH_RANGE} cells away or more.")
    directions = toward(sx, sy)
    blockers = [what_blocks(event, direction) for direction in directions]
    if blockers[0] and all(blockers):
        if not _has_way_round(event):
            message = f"It is blocked by {blockers[0].name}, and nothing can get past until someone moves."
            return Status(State.BLOCKED, message, cell=blockers[0].cell)
        return Status(
            State.BLOCKED,
            f"It is blocked by {blockers[0].name}. There is a way round, but a stock chaser only tries to step "
            f"{' or '.join(NAMES[direction] for direction in directions)}, straight at the player.",
            "Add the A* script to the game (rpgsim export-script), or open that way.",
            blockers[0].cell,
        )
    return _waiting(event) or Status(State.CHASING, "It steps straight at the player, as stock chasers do.")


def _has_way_round(event: GameEvent) -> bool:
    return RouteQuery.for_character(event, event.position, event.game.player.position).is_possible()


def _no_route(event: GameEvent) -> Status | None:
    if event.through or (barrier := find_barrier(event)) is None:
        return None
    return Status(State.NO_ROUTE, f"No way leads to the player. {barrier.message}", barrier.fix, barrier.cell)


def _cannot_catch(event: GameEvent) -> Status | None:
    if event.page is None or not event.chases:
        return None
    if dud := why_touch_is_dud(event.page, event.through):
        fix = how_to_mend_dud(event.page, event.through)
        return Status(State.UNABLE_TO_CATCH, f"Its touch starts nothing, because {dud}.", fix)
    return _faces_one_way(event) if event.direction_fix else None


def _faces_one_way(event: GameEvent) -> Status | None:
    if event.cell_in_front() == event.game.player.position:
        return None
    message = f"Direction Fix keeps it facing {NAMES[event.direction]}, and its touch starts nothing any other way."
    return Status(State.UNABLE_TO_CATCH, message, "Untick Direction Fix.")


def _waiting(event: GameEvent) -> Status | None:
    threshold = event.stop_count_threshold
    if event.moving or threshold <= 0 or event.stop_count > threshold:
        return None
    message = f"At Freq {event.move_frequency} it rests {threshold} frames after each step or turn."
    return Status(State.FREQUENCY, message, "Set its Freq to 5: Highest.")


def _route_blocked(event: GameEvent) -> Status | None:
    command = event.route_command
    if not event.failed_ticks or command is None or (blocker := route_blocker(event)) is None:
        return None
    return Status(
        State.BLOCKED,
        f"Its route's '{describe_move(command)}' is blocked by {blocker.name}, and it tries that again for ever.",
        BLOCKED_ROUTE_FIX,
        blocker.cell,
    )


def _route_over(event: GameEvent) -> Status:
    if event.move_route is not None and event.move_route.repeat:
        return Status(
            State.ROUTE_OVER,
            "A Set Move Route interrupted it at the end of its patrol. The engine skips one command on coming back, "
            "here the one that repeats the route, so it never moves again on this page.",
            "After the Set Move Route, switch it to a copy of this page. That starts the patrol from its beginning.",
        )
    return Status(State.ROUTE_OVER, "Its route has ended.", "Tick Repeat Action on its route to keep it going.")


def _notes(event: GameEvent, status: Status) -> Iterator[Status]:
    if unable := _cannot_catch(event):
        yield unable
    if event.chases and status.state is State.OFF_SCREEN and (no_route := _no_route(event)):
        yield no_route
    own_route = event.page.move_route if event.page and event.move_type is MoveType.CUSTOM else None
    index = event.skipped_index
    if own_route and index is not None and index < len(own_route.commands):
        skipped = own_route.commands[index]
        if skipped.code != Move.END:
            yield Status(
                State.WALKING,
                f"After a Set Move Route the engine skips one command of the event's own route: it skipped "
                f"number {index + 1}, '{describe_move(skipped)}'. The patrol goes on from where it was left, so it "
                "drifts.",
                "Walk it back to its start in the Set Move Route, then switch it to a copy of this page.",
            )
