"""Each rule of a `Ruleset` as a sentence in a maker's words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rpgsim.scripts.hand_rules import RULE_NAMES, parse_rule
from rpgsim.scripts.ruleset import STOCK, CallMeaning, EventRef, Fallback, Origin, RegionEffect, Ruleset
from rpgsim.text import ids_in_order


@dataclass(frozen=True, slots=True)
class RuleLine:
    """One rule that is in force."""

    name: str
    """As `--rule` takes it."""
    text: str
    origin: Origin


def describe_rules(rules: Ruleset) -> list[RuleLine]:
    """A line for each way in which these rules differ from the stock engine's."""
    return [RuleLine(_name_of(field), _SENTENCES[field](rules), rules.origin(field)) for field in _told(rules)]


def describe_hand_rule(text: str) -> str:
    rule = parse_rule(text)
    alone = rule.laid_over(STOCK)
    return (
        " ".join(_SENTENCES[field](alone) for field in _told(alone)) or "As in the stock engine, whatever scripts say."
    )


def credit(origin: Origin) -> str:
    """Who is responsible for a rule, to follow "by"."""
    return "a rule that you set" if origin.script is None else f"'{origin.script}'"


def _told(rules: Ruleset) -> list[str]:
    return [field for field in rules.active if field in _SENTENCES]


def _name_of(field: str) -> str:
    return next(name for name, kind in RULE_NAMES.items() if field in kind.fields)


def _events(events: Iterable[EventRef]) -> str:
    return ", ".join(f"'{each.name}'" if each.name else f"EV{each.event_id:03} of map {each.map_id}" for each in events)


def _restricted(rules: Ruleset) -> str:
    lists = rules.restricted_regions
    assert lists
    return (
        f"Regions closed to everybody: {ids_in_order(lists.everyone)}. To the player: {ids_in_order(lists.player)}. "
        f"To events: {ids_in_order(lists.events)}. A map's note can close more."
    )


def _name_tags(rules: Ruleset) -> str:
    tags = rules.name_tags
    assert tags
    return (
        f"In an event's name, {tags.pass_events} takes it through other events, {tags.pass_map} through walls and "
        f"{tags.pass_terrain} over terrain tags {ids_in_order(tags.terrain_tags)}; {tags.reverse} swaps ○ and ×."
    )


def _eight_directions(rules: Ruleset) -> str:
    diagonals = rules.eight_directions
    assert diagonals
    sentences = [
        f"While switch {diagonals.switch} is ON, two arrows move the player diagonally."
        if diagonals.switch
        else "Two arrows move the player diagonally."
    ]
    if diagonals.fallback is not Fallback.NOTHING:
        sentences.append("Against a wall the player slides along it.")
    if diagonals.corner_safe:
        sentences.append("Nobody cuts a corner.")
    return " ".join(sentences)


_REGION_EFFECTS = {
    RegionEffect.OPEN: "Region {} can always be entered.",
    RegionEffect.OPEN_IF_FREE: "Region {} can be entered whatever its tiles are.",
    RegionEffect.CLOSED: "Region {} is closed to everybody.",
}
_MEANINGS = {
    CallMeaning.TOWARD_PLAYER: "The script call {} is a step toward the player.",
    CallMeaning.AWAY_FROM_PLAYER: "The script call {} is a step away from the player.",
    CallMeaning.RANDOM: "The script call {} is a step at random.",
    CallMeaning.NOTHING: "The script call {} does not affect movement.",
}
_SENTENCES: dict[str, Callable[[Ruleset], str]] = {
    "star_fix": lambda _: "The closed sides of ☆ tiles count.",
    "restricted_regions": _restricted,
    "region_effects": lambda rules: " ".join(_REGION_EFFECTS[how].format(each) for each, how in rules.region_effects),
    "name_tags": _name_tags,
    "closed_to_player": lambda rules: f"Regions closed to the player: {ids_in_order(rules.closed_to_player)}.",
    "closed_to_events": lambda rules: f"Regions closed to events: {ids_in_order(rules.closed_to_events)}.",
    "ignore_events": lambda rules: f"Other events do not block {_events(rules.ignore_events)}.",
    "ignore_walls": lambda rules: f"Tiles do not block {_events(rules.ignore_walls)}.",
    "screen": lambda rules: "The screen is {}×{} pixels, or {}×{} cells.".format(*rules.screen, *rules.screen_cells),
    "update_range": lambda rules: "Events freeze beyond {:g} columns or {:g} rows from the screen's centre.".format(
        *rules.update_range
    ),
    "core_engine": lambda rules: (
        f"Events freeze at a distance that grows with the screen, and an animation's frame lasts "
        f"{rules.animation_rate} frames."
    ),
    "never_freeze": lambda _: "Events move however far from the screen they are.",
    "awake_tag": lambda rules: f"An event with {rules.awake_tag} in its name or its first comment never freezes.",
    "anti_lag": lambda rules: (
        f"Events stop altogether beyond {rules.anti_lag and rules.anti_lag.margin} cells from the screen's edge, "
        "even on a Set Move Route."
    ),
    "dash_by_default": lambda _: "The player dashes unless the dash key is held.",
    "dash_bonus": lambda rules: f"Dashing adds {rules.dash_bonus:g} to the player's speed, instead of 1.",
    "speed_base": lambda rules: f"Each speed is {rules.speed_base:g} times the one below, instead of twice.",
    "player_speed": lambda rules: f"The player starts at speed {rules.player_speed:g}, instead of 4.",
    "eight_directions": _eight_directions,
    "followers_face_player": lambda _: "Followers turn toward the player, when the player stands.",
    "sensor_switch": lambda rules: (
        f"An event with <SensorN> in its name has self switch {rules.sensor_switch} ON within N cells of the player."
    ),
    "chase_player": lambda _: "An event whose route sets @chase_range or @flee_range chases or flees within it.",
    "bump_while_busy": lambda _: "The player's bump starts an event even while another is running.",
    "shake_waits": lambda _: "Shake Screen waits for its own length, and only if Wait is ticked.",
    "parallel_fix": lambda _: "A Parallel Process starts again without resting for a frame.",
    "jitter_fix": lambda _: "The screen scrolls by whole pixels.",
    "route_extras": lambda _: "Move routes can use script calls such as move_toward_xy and repeat.",
    "call_event": lambda _: "The script call call_event runs a page of another event.",
    "call_meanings": lambda rules: " ".join(_MEANINGS[meaning].format(call) for call, meaning in rules.call_meanings),
}
