"""What rpgsim took for granted, in words."""

from rpgsim.game.happenings import Guess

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
