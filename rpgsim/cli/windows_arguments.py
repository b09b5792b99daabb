r"""Mending a command line that Windows has split wrongly.

PowerShell completes a folder as "My Game\". Windows reads the \" as a quote inside the argument, so from there on it
takes what is quoted for unquoted, and the other way round.
"""

import os
import re

_BREAK = "\0"
"""Stands for the place between two arguments. No argument can hold it."""
_LOST_END = re.compile(r'"(?= |$)')


def mend_arguments(arguments: list[str]) -> list[str]:
    r"""The arguments that were meant.

    >>> mend_arguments(["info", '.\\My Game" --map Big', "Cave --json"])
    ['info', '.\\My Game\\', '--map', 'Big Cave', '--json']
    """
    for index, argument in enumerate(arguments):
        lost = _LOST_END.search(argument)
        if lost and _is_folder(folder := argument[: lost.start()]):
            rest = _BREAK.join([argument[lost.end() :], *arguments[index + 1 :]])
            # A second such folder puts the quotes right again.
            inverted, second_end, after = rest.partition('"')
            meant = [word.replace(_BREAK, " ") for word in (inverted + "\\" * len(second_end)).split(" ") if word]
            return [*arguments[:index], f"{folder}\\", *meant, *mend_arguments(after.split(_BREAK)[1:])]
    return arguments


def _is_folder(text: str) -> bool:
    """Other text may hold a quote on purpose, such as a map called 12" Wall."""
    path = text.partition("=")[2] if text.startswith("--") else text
    return '"' not in path and ("\\" in path or os.path.isdir(path))  # noqa: PTH112  It never raises.
