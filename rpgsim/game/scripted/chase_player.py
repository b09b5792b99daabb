"""Yanfly's Event Chase Player: an event that notices the player within a range, and then chases or flees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rpgsim.geometry import DOWN, toward
from rpgsim.scripts.ruleset import ChasePlayer

if TYPE_CHECKING:
    from rpgsim.game.characters.event import GameEvent
    from rpgsim.game.scripted.event import ScriptedEvent

_FLEE_RANGE = 20
_LARGEST = 10**9
_SPEEDS = (0, 16)


def setting(event: GameEvent, name: str) -> float | None:
    """A number that a line of the event's route has set."""
    value = event.script_variables.get(name)
    if not isinstance(value, int | float) or isinstance(value, bool):
        return None
    return value if abs(value) <= _LARGEST else _LARGEST if value > 0 else 0


def load_saved_state(event: ScriptedEvent) -> None:
    """Take up what the script had decided, from the instance variables that a save has put on the event."""
    event.sight_lock, event.alert_timer = setting(event, "@alert_lock") or 0, int(setting(event, "@alert_timer") or 0)
    event.fleeing, event.alerted = (
        event.script_variables.get(name) is True for name in ("@flee_player", "@alert_player")
    )
    event.set_hunting(event.script_variables.get("@chase_player") is True)


def take_self_movement(event: ScriptedEvent, rule: ChasePlayer) -> None:
    """What a standing event does in place of the engine's self-movement, wherever it is and whatever its Freq."""
    if event.page is not None:
        if (reach := setting(event, "@chase_range")) is not None:
            event.set_hunting(_decide(event, rule, reach, "@chase_speed"))
        if (reach := setting(event, "@flee_range")) is not None:
            event.fleeing = _decide(event, rule, reach, "@flee_speed")
    if event.stop_count > 0 and event.hunting:
        event.move_type_toward_player()
    elif event.stop_count > 0 and event.fleeing:
        _flee(event)
    else:
        event.move_as_its_page_says()
    if not event.erased:
        _count_down(event, rule)


def _decide(event: ScriptedEvent, rule: ChasePlayer, reach: float, speed_name: str) -> bool:
    assert event.page is not None
    is_roused = event.sight_lock > 0 or _notices(event, rule, reach)
    if not is_roused:
        event.move_speed = event.page.move_speed
        event.alerted = event.alerted and event.alert_timer > 0
    elif (speed := setting(event, speed_name)) is not None:
        event.move_speed = min(max(speed, _SPEEDS[0]), _SPEEDS[1])
    return is_roused


def _notices(event: ScriptedEvent, rule: ChasePlayer, reach: float) -> bool:
    sx, sy = event.offset_from(event.game.player)
    if abs(sx) + abs(sy) > reach:
        return False
    lock = setting(event, "@sight_lock") or 0
    if event.script_variables.get("@see_player") is True:
        if event.direction != (*toward(sx, sy), DOWN)[0]:
            return False
        if lock <= 0:
            lock = event.script_variables["@sight_lock"] = rule.sight_lock
    if lock > 0:
        event.sight_lock = lock
    return True


def _flee(event: ScriptedEvent) -> None:
    player = event.game.player
    # Unlike the engine's, this distance does not go round a looping map.
    if abs(event.x - player.x) + abs(event.y - player.y) >= _FLEE_RANGE or (roll := event.game.random.below(6)) == 4:
        event.move_random()
    elif roll == 5:
        event.move_forward()
    else:
        event.move_away_from_character(player)


def _count_down(event: ScriptedEvent, rule: ChasePlayer) -> None:
    """This runs only while the event stands, so a chaser that keeps walking keeps its lock for many seconds."""
    event.sight_lock = max(event.sight_lock - 1, 0)
    if balloon := setting(event, "@alert_balloon"):
        if (event.hunting or event.fleeing) and not event.alerted:
            event.balloon_id = int(balloon)
            event.alerted, event.alert_timer = True, rule.alert_timer
        if event.alerted:
            event.alert_timer = max(event.alert_timer - 1, 0)
