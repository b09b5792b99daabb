"""What one map makes use of, so that a script is warned of only where it can make a difference."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from enum import Enum, auto

from rpgsim.data.codes import ON, Code, CommonTrigger, Move, MoveType
from rpgsim.data.records import CommonEvent, EventCommand, Map, MoveRoute, System, Tileset
from rpgsim.data.tiles import REGION_SHIFT, TERRAIN_TAG_SHIFT

_SPACE_IN_TAG = re.compile(r"(?<=[<\[]) +")
_SPOKEN = (Code.SHOW_TEXT, Code.TEXT_LINE, Code.SCROLLING_TEXT_LINE)
_READING = (Code.CONDITIONAL_BRANCH, Code.CONTROL_VARIABLES, Code.TRANSFER_PLAYER, Code.SET_EVENT_LOCATION)
_FOR_VEHICLES = (Code.SET_VEHICLE_LOCATION, Code.GET_ON_OFF_VEHICLE)


class Feature(Enum):
    """Something that a map either has or lacks."""

    EVENTS = auto()
    EVENTS_THAT_MOVE = auto()
    """By their own Autonomous Movement."""
    APPROACH = auto()
    ROUTES = auto()
    VEHICLES = auto()
    FOLLOWERS = auto()
    REGIONS = auto()
    TERRAIN_TAGS = auto()


@dataclass(frozen=True, slots=True)
class Cues:
    """What wakes a script that otherwise leaves the engine as it is. Any one of them is enough."""

    switches: frozenset[int] = frozenset()
    words: frozenset[str] = frozenset()
    """Tags and script calls, in lower case."""
    features: frozenset[Feature] = frozenset()
    numbers_read: frozenset[int] = frozenset()
    """Switches or variables that the script writes."""

    def __or__(self, other: "Cues") -> "Cues":
        return Cues(*(getattr(self, each.name) | getattr(other, each.name) for each in fields(self)))


@dataclass(frozen=True, slots=True)
class Need:
    """All that must be true of a map for a change to bear on it. The default is true of every map."""

    feature: Feature | None = None
    command: int = 0
    least_events: int = 0
    cues: Cues | None = None


@dataclass(frozen=True, slots=True)
class MapUse:
    """Counts every page of every event, and the common events that the map can run."""

    features: frozenset[Feature]
    commands: frozenset[int]
    switches: frozenset[int]
    """Those that a command here turns on."""
    text: str
    """The map's note and its events' names, graphics, comments and script calls, in lower case."""
    events: int
    numbers_read: frozenset[int]
    """Every number in a condition or an operand, which may be that of a switch or a variable."""

    def meets(self, need: Need) -> bool:
        return (
            (need.feature is None or need.feature in self.features)
            and (not need.command or need.command in self.commands)
            and self.events >= need.least_events
            and (need.cues is None or self._has_any(need.cues))
        )

    def _has_any(self, cues: Cues) -> bool:
        return bool(
            self.switches & cues.switches or self.features & cues.features or self.numbers_read & cues.numbers_read
        ) or any(word in self.text for word in cues.words)


def map_use(data: Map, tileset: Tileset, system: System, common_events: Mapping[int, CommonEvent]) -> MapUse:
    pages = [page for event in data.events.values() for page in event.pages]
    commands = list(_with_common_events([page.commands for page in pages], common_events))
    routes = [page.move_route for page in pages if page.move_type is MoveType.CUSTOM]
    routes += [each for command in commands for each in command.parameters if isinstance(each, MoveRoute)]
    steps = [step for route in routes for step in route.commands]
    codes = frozenset(command.code for command in commands)
    has = {
        Feature.EVENTS: bool(pages),
        Feature.EVENTS_THAT_MOVE: any(page.move_type is not MoveType.FIXED for page in pages),
        Feature.APPROACH: any(page.chases for page in pages)
        or any(step.code in (Move.MOVE_TOWARD_PLAYER, Move.SCRIPT) for step in steps),
        Feature.ROUTES: bool(routes),
        Feature.VEHICLES: any(each.start_map_id == data.id for each in system.vehicles)
        or not codes.isdisjoint(_FOR_VEHICLES),
        Feature.FOLLOWERS: system.show_followers or Code.CHANGE_PLAYER_FOLLOWERS in codes,
        Feature.REGIONS: bool((data.data[3:] >> REGION_SHIFT).any()),
        Feature.TERRAIN_TAGS: bool((tileset.flags.take(data.data[:3], mode="clip") >> TERRAIN_TAG_SHIFT).any()),
    }
    switches = {step.parameters[0] for step in steps if step.code == Move.SWITCH_ON}
    for command in commands:
        if command.code == Code.CONTROL_SWITCHES and command.parameters[2] == ON:
            switches.update(range(command.parameters[0], min(command.parameters[1], 5000) + 1))
    texts = [data.note, *(event.name for event in data.events.values())]
    texts += [page.graphic.character_name for page in pages]
    unspoken = [line.parameters for line in commands if line.code not in _SPOKEN] + [step.parameters for step in steps]
    texts += [each for parameters in unspoken for each in parameters if isinstance(each, str)]
    numbers = {each for page in pages for each in (*page.condition.switches, *(page.condition.variable or ())[:1])}
    numbers |= {each for line in commands if line.code in _READING for each in line.parameters if isinstance(each, int)}
    numbers |= {each.switch_id for each in common_events.values() if each.trigger is not CommonTrigger.NONE}
    features = frozenset(feature for feature, is_there in has.items() if is_there)
    return MapUse(
        features,
        codes,
        frozenset(switches),
        _SPACE_IN_TAG.sub("", "\n".join(texts).lower()),
        len(data.events),
        frozenset(numbers),
    )


def _with_common_events(
    lists: list[tuple[EventCommand, ...]], common_events: Mapping[int, CommonEvent]
) -> Iterator[EventCommand]:
    unseen = {number: each for number, each in common_events.items() if each.trigger is CommonTrigger.NONE}
    lists += [each.commands for number, each in common_events.items() if number not in unseen]
    while lists:
        for command in lists.pop():
            yield command
            if command.code == Code.CALL_COMMON_EVENT and (called := unseen.pop(command.parameters[0], None)):
                lists.append(called.commands)
