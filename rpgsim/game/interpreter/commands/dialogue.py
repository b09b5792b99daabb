"""Text and choices. With nobody to read them they take no time, and the first choice is taken."""

import re
from itertools import islice, takewhile

from rpgsim.data.codes import Code
from rpgsim.game.happenings import Guess, Message
from rpgsim.game.interpreter.commands.flow import CANCELLED
from rpgsim.game.interpreter.list_run import Handler, ListRun, Parameters
from rpgsim.game.interpreter.waits import ONE_FRAME, Wait
from rpgsim.game.question import Question

_CANCEL_HAS_A_BRANCH = 5
_VARIABLE_OR_BACKSLASH = re.compile(r"\\\\|\\([Vv])\[([0-9]{1,9})\]")
_CONTROL_CODE = re.compile(r"\\(?:([A-Za-z]+)\[([^\]]{0,64})\]|[A-Za-z]+|([\\])|[{}$.|!<>^])")


def plain_text(run: ListRun, text: str) -> str:
    """Fill in variables and names, and drop the other control codes."""

    def replace(match: re.Match[str]) -> str:
        code, number = (match[1] or "").upper(), int(match[2]) if (match[2] or "").isdecimal() else 0
        party = run.state.party
        if code == "V":
            return str(run.state.variable(number))
        if code == "N":
            return run.game.actor(number).name
        if code == "P" and 1 <= number <= len(party):
            return run.game.actor(party[number - 1]).name
        return match[3] or ""

    # Variables come first, since one may give another code its number.
    return _CONTROL_CODE.sub(replace, _VARIABLE_OR_BACKSLASH.sub(lambda m: replace(m) if m[1] else m[0], text))


def _show_text(run: ListRun, _: Parameters) -> Wait | None:
    following = islice(run.commands, run.index + 1, None)
    lines = takewhile(lambda command: command.code in (Code.TEXT_LINE, Code.SCROLLING_TEXT_LINE), following)
    run.game.waits_left_out += 1
    run.game.report(Message(run.source, "\n".join(plain_text(run, line.parameters[0]) for line in lines)))
    return ONE_FRAME if run.game.has_reader else None


def _show_choices(run: ListRun, parameters: Parameters) -> Wait | None:
    options = {number: plain_text(run, text) for number, text in enumerate(parameters[0])}
    if not (run.game.has_reader and options):
        run.branch = 0
        run.assume(Guess.FIRST_CHOICE)
        return None
    if parameters[1] == _CANCEL_HAS_A_BRANCH:
        options[max(CANCELLED, len(options))] = "(Cancel)"
    run.branch, run.question = 0, Question(run.source, options)
    run.game.questions.append(run.question)
    return ONE_FRAME


HANDLERS: dict[int, Handler] = {
    Code.SHOW_TEXT: _show_text,
    Code.SHOW_SCROLLING_TEXT: _show_text,
    Code.SHOW_CHOICES: _show_choices,
    Code.INPUT_NUMBER: lambda run, _: run.assume(Guess.NUMBER_SKIPPED),
    Code.SELECT_KEY_ITEM: lambda run, _: run.assume(Guess.KEY_ITEM_SKIPPED),
}
