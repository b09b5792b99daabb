"""What an edit that rpgsim does not simulate puts at risk, and on which maps."""

from dataclasses import dataclass, field

from rpgsim.scripts.map_use import Cues, Feature, Need
from rpgsim.scripts.watched import Topic, topic_of

_FEATURES = {
    **dict.fromkeys((Topic.BLOCKING, Topic.STARTING, Topic.PAGES, Topic.EVENT_FRAME, Topic.COMMANDS), Feature.EVENTS),
    **dict.fromkeys((Topic.RANGE, Topic.OWN_MOVEMENT, Topic.SCROLLING, Topic.SCREEN), Feature.EVENTS_THAT_MOVE),
    **dict.fromkeys((Topic.SAILING, Topic.VEHICLES), Feature.VEHICLES),
    Topic.APPROACH: Feature.APPROACH,
    Topic.ROUTES: Feature.ROUTES,
    Topic.FOLLOWERS: Feature.FOLLOWERS,
}


@dataclass(frozen=True, slots=True)
class Risk:
    """One changed method."""

    topic: Topic
    method: str
    need: Need = field(default_factory=Need)
    signs: frozenset[str] = frozenset()
    """The words in it that point to a rule which the maker could set."""


def risk_of(method: str, topic: Topic | None = None, cues: Cues | None = None) -> Risk:
    """The topic follows from the method's name, unless it is given."""
    topic = topic or topic_of(method) or Topic.MAP_FRAME
    command = int(method.rpartition("_")[2]) if topic is Topic.ONE_COMMAND else 0
    feature = _FEATURES.get(topic, Feature.EVENTS if method.startswith("Game_Event#") else None)
    return Risk(topic, method, Need(feature, command, cues=cues))
