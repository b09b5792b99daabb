"""Skipped script calls, in a maker's words: the call, its event, why, and what was assumed."""

from collections.abc import Iterator

from rpgsim.game.calls.memory import SkippedCall
from rpgsim.game.world import World
from rpgsim.scripts.calls.dialect import excerpt
from rpgsim.scripts.calls.refusal import Place, Reason
from rpgsim.text import printable

_SKIPPED = {
    Place.CONDITION: "{source}: The script condition `{call}` was counted as false{times}.",
    Place.ROUTE: "{source}: The move route's script `{call}` was taken to do nothing{times}.",
    Place.OPERAND: "{source}: The script `{call}` was skipped{times}, and its variable left as it was.",
    Place.COMMAND: "{source}: The script call `{call}` was taken to do nothing{times}.",
}
_STOPPED = "{source}: The script `{call}` was stopped part of the way through{times}."
_WHY = {
    Reason.UNKNOWN_NAME: "rpgsim does not know `{subject}`.",
    Reason.REDEFINED: "The project's scripts give `{subject}` a meaning of their own.",
    Reason.ARGUMENTS: "rpgsim does not know `{subject}` with that many arguments.",
    Reason.UNSUPPORTED: "rpgsim does not run Ruby such as `{subject}`.",
    Reason.SYNTAX: "rpgsim can't read it as Ruby. A mistake in it would crash the game.",
    Reason.TOO_LARGE: "It is too long or too deeply nested for rpgsim.",
    Reason.CALLS_OFF: "This scenario has script calls turned off.",
    Reason.STOPPED: "rpgsim can't follow what it does with {subject}.",
    Reason.TOO_MUCH_WORK: "It takes more steps or memory than rpgsim allows.",
}
_GIVE_A_MEANING = "If it chases the player, say so with the rule {rule}."
_LONGEST_RULE = 120


def skipped_calls(game: World) -> list[SkippedCall]:
    """Conditions and routes first, since they mislead most; then in the order in which they were met."""
    places = list(Place)
    return sorted(game.calls.skipped, key=lambda skipped: places.index(skipped.place))


def skipped_call_notes(game: World) -> Iterator[str]:
    return (describe_skipped(skipped, game.calls.skipped[skipped]) for skipped in skipped_calls(game))


def describe_skipped(skipped: SkippedCall, times: int = 1) -> str:
    reason, subject = skipped.refusal.reason, excerpt(skipped.refusal.subject, 40)
    began = reason in (Reason.STOPPED, Reason.TOO_MUCH_WORK) and skipped.place is not Place.CONDITION
    what = _STOPPED if began else _SKIPPED[skipped.place]
    sentences = [
        what.format(source=skipped.source, call=excerpt(skipped.text), times=f" ({times:,} times)" * (times > 1)),
        _WHY[reason].format(subject=subject),
    ]
    might_chase = skipped.place is Place.ROUTE and "$game_player" in skipped.text
    is_unknown_call = reason is Reason.UNKNOWN_NAME and skipped.text.lstrip().startswith(subject)
    if might_chase and is_unknown_call and (rule := rule_for_chasing(skipped.text, skipped.place)):
        sentences.append(_GIVE_A_MEANING.format(rule=rule))
    return printable(" ".join(sentences))


def rule_for_chasing(call: str, place: Place) -> str:
    """The rule that makes this line of a route a Move toward Player, or nothing if it is too long to offer.

    It holds the whole line. The method's name alone would send a cutscene's actors after the player too.
    """
    line = " ".join(call.split())
    return f"toward-player={line}" if place is Place.ROUTE and len(line) <= _LONGEST_RULE and line.isprintable() else ""
