"""Where a run may have parted from a playtest."""

from collections.abc import Iterable, Iterator

from rpgsim.analysis.notes.player_speed import speed_warning
from rpgsim.analysis.stalls import Stall, find_stalls
from rpgsim.analysis.words.call_words import skipped_call_notes
from rpgsim.analysis.words.guess_words import GUESS_WORDS
from rpgsim.game.game import Game
from rpgsim.text import count


def guesses(game: Game) -> Iterator[str]:
    """The script calls that were skipped and the outcomes that were assumed, by event."""
    yield from skipped_call_notes(game)
    for assumption, times in game.assumptions.items():
        yield f"{assumption.source}: {GUESS_WORDS[assumption.guess]}" + (f" ({times:,} times)" if times > 1 else "")
    if game.messages_timed:
        yield (
            f"Each message was taken to stay for {count(game.scenario.text_frames, 'frame')} "
            f"({game.messages_timed:,} in all). Events move while the player reads."
        )
    if game.waits_left_out:
        yield (
            f"Messages, balloons and animations took no time here ({game.waits_left_out:,} in all). "
            "In a playtest they hold the player while events move."
        )


def run_notes(game: Game, stalls: Iterable[Stall] | None = None) -> Iterator[str]:
    """Give `stalls` if they have been found already, since that can take seconds."""
    yield from guesses(game)
    if game.state.steps and (warning := speed_warning(game)):
        yield warning
    for stall in find_stalls(game) if stalls is None else stalls:
        yield stall.note
