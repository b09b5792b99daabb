"""Every way in which a game's movement may differ from the stock engine's, as plain values.

`Ruleset()` is the stock engine. Recognised scripts and the maker's own statements are laid over it with `with_rules`,
which notes who is responsible, so that an answer can blame the right one.
"""

import re
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, Self

TILE_PIXELS = 32
_SINGLE_CALL = re.compile(r"(?:[\w$@.:\[\]]+\.)?(\w+[?!]?)(?:[ (][^;\n]*)?;?")


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a rule comes from."""

    script: str | None = None
    """The section's name in the script editor, or `None` if the maker set the rule."""


BY_HAND = Origin()


@dataclass(frozen=True, slots=True)
class EventRef:
    """Events that a maker names: those called `name` on every map, or else one event of one map."""

    name: str = ""
    map_id: int = 0
    event_id: int = 0

    def matches(self, map_id: int, event_id: int, name: str) -> bool:
        if self.name:
            return self.name.casefold() == name.strip().casefold()
        return (self.map_id, self.event_id) == (map_id, event_id)


@dataclass(frozen=True, slots=True)
class RestrictedRegions:
    """Yanfly's Move Restrict Region: the regions closed on every map. A map's note can add more."""

    everyone: frozenset[int] = frozenset({61})
    """Closed even to a mover with Through."""
    player: frozenset[int] = frozenset({62})
    events: frozenset[int] = frozenset({63})


class RegionEffect(StrEnum):
    """What a line at the top of the engine's `passable?` answers for a step into its region."""

    OPEN = "open"
    OPEN_IF_FREE = "open-if-free"
    """Open whatever the tiles say, unless a character is in the way."""
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class NameTags:
    """Tags in an event's name, or its graphic's, that change where it can walk."""

    pass_events: str = "[PE]"
    pass_map: str = "[PM]"
    pass_terrain: str = "[PT]"
    reverse: str = "[PR]"
    terrain_tags: frozenset[int] = frozenset({2, 3, 4})


class Fallback(StrEnum):
    """What the player does when two arrows are held and the diagonal step fails."""

    NOTHING = "nothing"
    BOTH_STEPS = "both-steps"
    """Sideways and then up or down, in the same frame."""
    EITHER_STEP = "either-step"
    """Sideways, or else up or down."""
    LAST_ARROW = "last-arrow"


@dataclass(frozen=True, slots=True)
class EightDirections:
    """Two arrows move the player diagonally."""

    fallback: Fallback = Fallback.NOTHING
    switch: int = 0
    """The switch that allows diagonals, or 0 if they always are."""
    corner_safe: bool = False
    """Whether every diagonal, a route's too, needs both straight steps to be open."""
    graphic_suffix: str = ""
    """A character whose graphic's name holds this has a facing of its own for each diagonal."""


class AntiLagKind(StrEnum):
    """The two scripts measure the range differently, and exempt different events."""

    MOGHUNTER = "moghunter"
    PEARL = "pearl"


@dataclass(frozen=True, slots=True)
class AntiLag:
    """Events beyond a margin round the screen are not updated at all."""

    kind: AntiLagKind
    margin: int
    spares_sensors: bool = False
    """Whether the sensor script comes later in the list, so that frozen events still sense the player."""


@dataclass(frozen=True, slots=True)
class ChasePlayer:
    """Yanfly's Event Chase Player. Each event's own ranges are set by Script lines in its route."""

    sight_lock: int = 300
    alert_timer: int = 120


class CallMeaning(StrEnum):
    """What a maker can say that a script call does."""

    TOWARD_PLAYER = "toward-player"
    AWAY_FROM_PLAYER = "away-from-player"
    RANDOM = "random"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset:
    """The rules that a game and the linter follow. Each default is the stock engine's."""

    # Passage.
    star_fix: bool = False
    """Whether a star tile's closed sides count."""
    restricted_regions: RestrictedRegions | None = None
    region_effects: tuple[tuple[int, RegionEffect], ...] = ()
    """Regions that decide a step into them before anything else does, for every character, in the order tested."""
    name_tags: NameTags | None = None
    closed_to_player: frozenset[int] = frozenset()
    """Regions that the player enters only with Through."""
    closed_to_events: frozenset[int] = frozenset()
    ignore_events: tuple[EventRef, ...] = ()
    """Events that other events do not block."""
    ignore_walls: tuple[EventRef, ...] = ()
    """Events that tiles do not block."""

    # The screen, and which events move.
    screen: tuple[int, int] = (544, 416)
    """In pixels."""
    update_range: tuple[float, float] = (12, 8)
    """How many columns and rows from the screen's centre an event still moves by itself."""
    core_engine: bool = False
    """Yanfly's Core Engine: the update range follows the screen's size, and scrolling has other limits."""
    animation_rate: int = 4
    """Frames for each frame of an animation."""
    never_freeze: bool = False
    """Whether events move by themselves however far from the screen they are."""
    awake_tag: str = ""
    """Exempts an event from the update range, if it is in its name or in the comments that open its page."""
    anti_lag: AntiLag | None = None

    # Speed: a character covers speed_base ** (speed + dash_bonus) / 256 cells a frame.
    dash_by_default: bool = False
    """Whether the player dashes while the dash key is not held."""
    dash_is_option: bool = False
    """Yanfly's System Options: a save holds the player's own choice of `dash_by_default`."""
    dash_bonus: float = 1
    speed_base: float = 2
    player_speed: float = 4
    """At the start of a new game."""

    eight_directions: EightDirections | None = None
    followers_face_player: bool = False
    """Whether followers turn toward the player whenever the player stands."""

    # What wakes a chaser.
    sensor_switch: str = ""
    """The self switch that is on while the player is within N cells of an event named <SensorN>."""
    chase_player: ChasePlayer | None = None

    # Revisions of the engine.
    bump_while_busy: bool = False
    """Whether the player's bump starts an event even while another is running."""
    shake_waits: bool = False
    """Whether Shake Screen waits for its own duration, and only if asked."""
    parallel_fix: bool = False
    """Whether an interpreter is idle as soon as its list ends."""
    jitter_fix: bool = False
    """Whether the camera is read in whole pixels."""

    # Script calls.
    route_extras: bool = False
    """Galv's Move Route Extras."""
    repeat_next: bool = False
    """Whether that script's `repeat_next` works. Some copies have it commented out."""
    call_event: bool = False
    """Yanfly's Call Event."""
    call_meanings: tuple[tuple[str, CallMeaning], ...] = ()
    """A call's whole text, or the name of the method that it calls, and what the maker says that it does."""

    origins: tuple[tuple[str, Origin], ...] = ()
    """For each field that has been set, who set it last."""

    def with_rules(self, origin: Origin, **values: Any) -> Self:
        """A copy with these fields set, and `origin` to blame for them."""
        origins = dict(self.origins) | dict.fromkeys(values, origin)
        return replace(self, **values, origins=tuple(origins.items()))

    def without(self, *rules: str) -> Self:
        """A copy in which these fields are as in the stock engine."""
        origins = tuple((rule, origin) for rule, origin in self.origins if rule not in rules)
        return replace(self, **{rule: getattr(STOCK, rule) for rule in rules}, origins=origins)

    def origin(self, rule: str) -> Origin:
        """Who set this field. One that was given to the constructor counts as set by hand."""
        return dict(self.origins).get(rule, BY_HAND)

    def meaning_of(self, call: str) -> CallMeaning | None:
        """What the maker says that this script call does. Spaces and arguments may differ from theirs."""
        if not self.call_meanings:
            return None
        text = "".join(call.split())
        method = _SINGLE_CALL.fullmatch(call.strip())
        for wanted, meaning in reversed(self.call_meanings):
            if "".join(wanted.split()) == text or (method and method[1] == wanted):
                return meaning
        return None

    @property
    def active(self) -> tuple[str, ...]:
        """The fields that differ from the stock engine's."""
        return tuple(rule for rule in RULE_FIELDS if getattr(self, rule) != getattr(STOCK, rule))

    @property
    def screen_cells(self) -> tuple[int, int]:
        return self.screen[0] // TILE_PIXELS, self.screen[1] // TILE_PIXELS

    @property
    def awake_range(self) -> tuple[float, float]:
        """The update range in force."""
        if self.core_engine and self.update_range == STOCK.update_range:
            columns, rows = self.screen_cells
            return columns - 5, rows - 5
        return self.update_range


STOCK = Ruleset()
RULE_FIELDS = tuple(field.name for field in fields(Ruleset) if field.name != "origins")
