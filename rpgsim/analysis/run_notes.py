"""Where a run may have parted from a playtest."""

from collections.abc import Iterator

from rpgsim.analysis.call_words import skipped_call_notes
from rpgsim.analysis.player_speed import speed_warning
from rpgsim.analysis.stalls import find_stalls
from rpgsim.game.game import Game
from rpgsim.game.happenings import Guess
from rpgsim.text import count

GUESS_WORDS = {
    Guess.VALUE_NOT_FOLLOWED: "A variable holds a value that rpgsim can't work with, so the result was 0 or false.",
    Guess.FRACTION_DROPPED: "A command was given a variable with a fraction, which was rounded down.",
    Guess.CHASE_SCRIPT_ADDED: "A chase script call was run, but it crashes the game until that script is added.",
    Guess.FIRST_CHOICE: "The first choice was taken.",
    Guess.NO_BRANCH: "The answer given is not one that these choices offer, so none of their branches ran.",
    Guess.NO_SUCH_CHOICE: "The answer given is not one that these choices offer. It was taken as the cancel key.",
    Guess.NUMBER_ZERO: "Input Number was answered with 0.",
    Guess.KEY_ITEM_CANCELLED: "Select Key Item was cancelled.",
    Guess.NUMBER_SKIPPED: "Input Number was skipped, and its variable left as it was.",
    Guess.KEY_ITEM_SKIPPED: "Select Key Item was skipped, and its variable left as it was.",
    Guess.BATTLE_WON: "A battle was counted as won.",
    Guess.WON_WITH_NO_ESCAPE: "A battle that cannot be escaped was counted as won.",
    Guess.NOTHING_BOUGHT: "Nothing was bought or sold in a shop.",
    Guess.NAME_KEPT: "Name Input left the name as it was.",
    Guess.ANIMATION_SKIPPED: "An animation took no time, since the project has no Data/Animations.rvdata2.",
    Guess.NO_ENCOUNTERS: "This map has random encounters, and none took place.",
    Guess.HP_IGNORED: 'Change HP or Change State was ignored, since the scenario lacks "game_data": true.',
    Guess.CLASS_MISSING: "An actor's class is not in the database, so the actor was given 450 HP.",
    Guess.CONDITION_FALSE: "A condition on an actor's or enemy's state was counted as false.",
    Guess.PLACE_UNSET: "A place was read from a variable that nothing has set in this run, and so is 0.",
    Guess.GAME_DATA_ZERO: "Game data that this run does not keep, such as HP, was counted as 0.",
}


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


def run_notes(game: Game) -> Iterator[str]:
    yield from guesses(game)
    if game.state.steps and (warning := speed_warning(game)):
        yield warning
    for stall in find_stalls(game):
        yield f"{stall.message} {stall.fix}"
