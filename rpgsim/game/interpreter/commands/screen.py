"""Screen effects. They are not drawn, but they take their time."""

from rpgsim.data.codes import Code
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.interpreter.waits import Frames

_FADE_FRAMES = 30


def _wait(frames: int) -> Handler:
    return lambda *_: Frames(frames)


def _wait_if_asked(position: int) -> Handler:
    """For a command whose duration is at `position`, followed by its Wait for Completion box."""
    return lambda _, given: Frames(given[position] if given[position + 1] else 0)


def _count_left_out_wait(run: ListRun, parameters: Parameters) -> None:
    run.game.waits_left_out += any(parameters[2:3])


def _shake(run: ListRun, parameters: Parameters) -> Frames:
    if not run.game.rules.ruleset.shake_waits:
        # The engine mixes up its parameters here: it always waits, for as many frames as the shake's speed.
        return Frames(parameters[1])
    match parameters:
        case (_, _, int(duration), waits, *_) if waits:
            return Frames(duration)
    return Frames(0)


HANDLERS: dict[int, Handler] = {
    Code.SHOW_ANIMATION: _count_left_out_wait,
    Code.SHOW_BALLOON_ICON: _count_left_out_wait,
    Code.FADEOUT_SCREEN: _wait(_FADE_FRAMES),
    Code.FADEIN_SCREEN: _wait(_FADE_FRAMES),
    Code.TINT_SCREEN: _wait_if_asked(1),
    Code.FLASH_SCREEN: _wait_if_asked(1),
    Code.SHAKE_SCREEN: _shake,
    Code.MOVE_PICTURE: _wait_if_asked(10),
    Code.TINT_PICTURE: _wait_if_asked(2),
    Code.SET_WEATHER_EFFECTS: _wait_if_asked(2),
    Code.PLAY_MOVIE: _wait(1),
}
