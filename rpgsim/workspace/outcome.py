"""How a run has turned out, and what differs when its keys are replayed after a change."""

from dataclasses import dataclass

from rpgsim.analysis.words.tile_words import where
from rpgsim.game.game import Game
from rpgsim.game.happenings import Ending, Touch
from rpgsim.geometry import Cell
from rpgsim.workspace.timeline import Timeline


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a maker would notice of a run, as of one frame."""

    frame: int
    ending: Ending | None
    touches: tuple[Touch, ...]
    map_id: int
    cell: Cell
    switches: frozenset[int]

    @classmethod
    def of(cls, game: Game, timeline: Timeline) -> "Outcome":
        touches = (mark.what for mark in timeline.marks if isinstance(mark.what, Touch) and mark.frame <= game.frame)
        place = game.map.id, game.player.position
        return cls(game.frame, game.ending, tuple(touches), *place, frozenset(game.state.switches))


def difference(old: Outcome, new: Outcome) -> str | None:
    """The weightiest way in which they differ, as a sentence."""
    return _of_endings(old, new) or _of_touches(old, new) or _of_the_rest(old, new)


def _of_endings(old: Outcome, new: Outcome) -> str | None:
    if old.ending and not new.ending:
        return f"The game goes on, where it ended in frame {old.frame:,}."
    if new.ending and (old.ending is None or old.ending.kind is not new.ending.kind):
        return f"The game now ends in frame {new.frame:,}. {new.ending.message}"
    if new.ending and old.frame != new.frame:
        return f"The game ends in frame {new.frame:,}, not {old.frame:,}."
    return None


def _of_touches(old: Outcome, new: Outcome) -> str | None:
    before, after = ({(each.frame, each.map_id, each.event_id): each for each in run.touches} for run in (old, new))
    lost, gained = ([one[key] for key in one if key not in other] for one, other in ((before, after), (after, before)))
    if lost and gained and (lost[0].map_id, lost[0].event_id) == (gained[0].map_id, gained[0].event_id):
        return f"{gained[0].label} touches the player in frame {gained[0].frame:,}, not {lost[0].frame:,}."
    if gained:
        return f"{gained[0].label} now touches the player in frame {gained[0].frame:,}."
    if lost:
        return f"{lost[0].label} no longer touches the player in frame {lost[0].frame:,}."
    return None


def _of_the_rest(old: Outcome, new: Outcome) -> str | None:
    if old.map_id != new.map_id:
        return f"The player is on map {new.map_id}, not on map {old.map_id}."
    if old.cell != new.cell:
        return f"The player is at {where(new.cell)}, not at {where(old.cell)}."
    if changed := old.switches ^ new.switches:
        return f"Switch {min(changed)} is now {'ON' if min(changed) in new.switches else 'OFF'}."
    return None
