"""Blocks, loops, labels, calls and endings."""

from rpgsim.data.codes import Code
from rpgsim.game.calls.running import run_script_command
from rpgsim.game.happenings import Ending, EndKind
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.interpreter.waits import ONE_FRAME, Frames, Wait
from rpgsim.game.question import CANCELLED, ESCAPED, LOST, WON
from rpgsim.game.source import Source


def _skip_unless(run: ListRun, outcome: int) -> None:
    # A test's True or False is never a choice, though Python counts them as 1 and 0.
    if isinstance(run.branch, bool) or run.branch != outcome:
        run.skip_block()


def _else(run: ListRun, _: Parameters) -> None:
    if run.branch is not None and run.branch is not False:
        run.skip_block()


def _repeat_above(run: ListRun, _: Parameters) -> None:
    earlier = (i for i in reversed(range(run.index)) if run.commands[i].indent == run.command.indent)
    run.jump_to(next(earlier, run.index))


def _break_loop(run: ListRun, _: Parameters) -> None:
    def ends_loop(index: int) -> bool:
        return run.commands[index].code == Code.REPEAT_ABOVE and run.commands[index].indent < run.command.indent

    run.jump_to(next(filter(ends_loop, range(run.index + 1, len(run.commands))), len(run.commands) - 1))


def _jump_to_label(run: ListRun, parameters: Parameters) -> None:
    for index, command in enumerate(run.commands):
        if command.code == Code.LABEL and command.parameters[0] == parameters[0]:
            run.jump_to(index)
            return


def _call_common_event(run: ListRun, parameters: Parameters) -> Wait | None:
    if common := run.game.project.common_events.get(parameters[0]):
        event_id = run.event_id if run.on_same_map else 0
        return run.interpreter.call(ListRun(run.interpreter, common.commands, Source.of_common_event(common), event_id))
    return None


def _end_game(kind: EndKind, message: str) -> Handler:
    def end(run: ListRun, _: Parameters) -> Wait | None:
        run.game.end(Ending(kind, message.format(source=run.source)))
        return ONE_FRAME

    return end


HANDLERS: dict[int, Handler] = {
    Code.ELSE: _else,
    Code.WHEN_CHOICE: lambda run, given: _skip_unless(run, given[0]),
    Code.WHEN_CANCEL: lambda run, _: _skip_unless(run, CANCELLED),
    Code.IF_WIN: lambda run, _: _skip_unless(run, WON),
    Code.IF_ESCAPE: lambda run, _: _skip_unless(run, ESCAPED),
    Code.IF_LOSE: lambda run, _: _skip_unless(run, LOST),
    Code.REPEAT_ABOVE: _repeat_above,
    Code.BREAK_LOOP: _break_loop,
    Code.JUMP_TO_LABEL: _jump_to_label,
    Code.EXIT_EVENT_PROCESSING: lambda run, _: run.jump_to(len(run.commands)),
    Code.CALL_COMMON_EVENT: _call_common_event,
    Code.WAIT: lambda _, given: Frames(given[0]),
    Code.GAME_OVER: _end_game(EndKind.GAME_OVER, "{source} ends the game."),
    Code.RETURN_TO_TITLE_SCREEN: _end_game(EndKind.TITLE, "{source} returns to the title screen."),
    Code.SCRIPT: run_script_command,
}
