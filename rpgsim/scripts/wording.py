"""What is said of the scripts that rpgsim does not simulate, in a maker's words."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rpgsim.data.codes import Code, command_name
from rpgsim.scripts.chase_script import OUTDATED_WARNING
from rpgsim.scripts.map_use import Cues
from rpgsim.scripts.risks import Risk
from rpgsim.scripts.ruleset import BY_HAND, Ruleset
from rpgsim.scripts.watched import SUBJECTS, Subject, Topic
from rpgsim.text import listed


class Kind(Enum):
    """Sorts of script that rpgsim knows and does not simulate."""

    LOADER = auto()
    PIXEL_MOVEMENT = auto()
    SPAWNER = auto()
    ACTION_BATTLE = auto()
    RANDOM_DUNGEON = auto()
    RME = auto()
    PATH_FINDING = auto()
    EFFECTUS = auto()
    THEO_ANTI_LAG = auto()
    SCRIPT_CALLS = auto()
    EDITED_CHASE_SCRIPT = auto()
    OLD_CHASE_SCRIPT = auto()


_KINDS = {
    Kind.LOADER: ("loads other scripts, which rpgsim can't see", "Any answer may differ from playtest."),
    Kind.PIXEL_MOVEMENT: ("moves characters by pixels", "Cells and timings are approximate."),
    Kind.SPAWNER: ("adds events while the game runs", "Only the events placed in the editor are here."),
    Kind.ACTION_BATTLE: ("fights battles on the map", "Its enemies move here only as their pages say."),
    Kind.RANDOM_DUNGEON: ("builds maps at random", "The map is shown as it is in the editor."),
    Kind.RME: ("is part of RME, which adds its own commands", "Events that use them may act differently in playtest."),
    Kind.PATH_FINDING: ("finds paths for script calls", "Characters that it sends somewhere stay where they are."),
    Kind.EFFECTUS: ("is the Effectus anti-lag", "Events off the screen may move differently in playtest."),
    Kind.THEO_ANTI_LAG: ("freezes events off the screen on crowded maps", "Here they go on moving."),
    Kind.EDITED_CHASE_SCRIPT: (
        "is rpgsim's chase script with changes beyond its settings",
        "A* is shown as the unchanged script does it, with the default settings.",
    ),
    Kind.OLD_CHASE_SCRIPT: ("is an outdated version of rpgsim's chase script", ""),
    Kind.SCRIPT_CALLS: ("adds script calls that move characters or start events", "Those calls are skipped."),
}
_TOPICS = {
    Topic.PASSAGE: "where characters can walk",
    Topic.BLOCKING: "who blocks whom",
    Topic.SAILING: "where vehicles can go",
    Topic.ARROW_KEYS: "how the arrow keys move the player",
    Topic.STEPS: "how characters take a step",
    Topic.SPEED: "how fast characters move",
    Topic.DASH: "when the player dashes",
    Topic.RANGE: "how far from the player events still move",
    Topic.OWN_MOVEMENT: "how events move by themselves",
    Topic.APPROACH: "how events approach the player",
    Topic.ROUTES: "how move routes run",
    Topic.STARTING: "when events start",
    Topic.PAGES: "how events take up their pages",
    Topic.EVENT_FRAME: "what events do in each frame",
    Topic.PLAYER_FRAME: "what the player does in each frame",
    Topic.MAP_FRAME: "what happens on the map in each frame",
    Topic.MAP_SETUP: "how maps and characters are set up",
    Topic.COMMANDS: "how event commands run",
    Topic.SCROLLING: "how the map scrolls",
    Topic.SCREEN: "the screen's size",
    Topic.FOLLOWERS: "how followers move",
    Topic.VEHICLES: "how vehicles work",
}
_AT_RISK = {
    Subject.PASSAGE: "Passability, routes and chases may differ from playtest.",
    Subject.STEPS: "Routes and chases may differ from playtest.",
    Subject.CHASING: "Chases may differ from playtest.",
    Subject.TIMING: "A run may differ from playtest.",
}


class _Advice(NamedTuple):
    topic: Topic
    sign: str
    """A word that the changed method must use, if any."""
    rule: str
    """The field of the `Ruleset`. Once the maker has set it, the advice is dropped."""
    sentence: str


_ADVICE = [
    _Advice(
        Topic.PASSAGE, "region_id", "closed_to_events", "If it closes regions, say so with --rule closed-regions=1,2."
    ),
    _Advice(
        Topic.PASSAGE, "name", "ignore_walls", "If an event walks through walls, say so with --rule ignores-walls=NAME."
    ),
    _Advice(
        Topic.BLOCKING, "", "ignore_events", "If an event walks through others, say so with --rule ignores-events=NAME."
    ),
    _Advice(Topic.SPEED, "dash?", "dash_bonus", "If it changes the dash's speed, say so with --rule dash-bonus=0.5."),
    _Advice(
        Topic.DASH,
        "press?",
        "dash_by_default",
        "If the player dashes without the key, say so with --rule dash-by-default.",
    ),
    _Advice(Topic.RANGE, "", "never_freeze", "If events move anywhere on the map, say so with --rule never-freeze."),
    _Advice(
        Topic.OWN_MOVEMENT,
        "name",
        "awake_tag",
        "If it lets tagged events move off screen, say so with --rule awake-tag=TAG.",
    ),
    _Advice(
        Topic.ARROW_KEYS, "move_diagonal", "eight_directions", "For diagonal steps, try --rule eight-directions=plain."
    ),
    _Advice(Topic.SCREEN, "", "screen", "Give the size with --rule screen=640x480."),
]
ADVICE_SIGNS = {topic: {each.sign for each in _ADVICE if each.topic is topic and each.sign} for topic in Topic}
_CALL_ADVICE = "If a call chases the player, say so with --rule toward-player=CALL."
_TOPICS_SHOWN = 3
_METHODS_SHOWN = 3


def summary(name: str, kind: Kind | None, risks: Sequence[Risk]) -> str:
    if kind:
        return f"'{name}' {_KINDS[kind][0]}"
    by_topic: dict[str, list[str]] = {}
    for risk in sorted(risks, key=lambda risk: risk.topic.value):
        by_topic.setdefault(_topic(risk), []).append(risk.method.partition("#")[2])
    parts = [f"{topic} ({_some(methods, _METHODS_SHOWN)})" for topic, methods in by_topic.items()]
    return f"'{name}' changes {_some(parts, _TOPICS_SHOWN)}{_only_while(risks)}"


def warning(name: str, kind: Kind | None, risks: Sequence[Risk], rules: Ruleset) -> str | None:
    stated = {rule for rule, origin in rules.origins if origin == BY_HAND}
    if kind is Kind.OLD_CHASE_SCRIPT:
        return OUTDATED_WARNING.format(name=name)
    if kind:
        advice = [_CALL_ADVICE] * (kind is Kind.PATH_FINDING and "call_meanings" not in stated)
        return " ".join([f"Not simulated: {summary(name, kind, risks)}.", _KINDS[kind][1], *advice])
    # The screen's size is all that there is to know about such a script.
    risks = [risk for risk in risks if risk.topic is not Topic.SCREEN or "screen" not in stated]
    if not risks:
        return None
    topics = sorted({risk.topic for risk in risks}, key=lambda topic: topic.value)
    worst = next(subject for subject in Subject if any(subject in SUBJECTS[topic] for topic in topics))
    found = {(risk.topic, sign) for risk in risks for sign in ("", *risk.signs)}
    advice = [each.sentence for each in _ADVICE if (each.topic, each.sign) in found and each.rule not in stated]
    return " ".join([f"Not simulated: {summary(name, None, risks)}.", _AT_RISK[worst], *advice[:1]])


def _only_while(risks: Sequence[Risk]) -> str:
    cues = [risk.need.cues for risk in risks]
    if not all(each and each == Cues(each.switches) for each in cues):
        return ""
    switches = sorted({switch for each in cues if each for switch in each.switches})
    return f", while switch {' or '.join(map(str, switches))} is on" if switches else ""


def _topic(risk: Risk) -> str:
    if risk.topic is Topic.ONE_COMMAND:
        return f"the command {command_name(Code, risk.need.command)}"
    return _TOPICS[risk.topic]


def _some(items: Iterable[str], most: int) -> str:
    shown = list(dict.fromkeys(items))
    if len(shown) > most:
        shown = [*shown[:most], "more"]
    return listed(shown) if shown else ""
