"""rpgsim's own RGSS3 script: writing it with settings, and knowing it again in a project."""

import re
from dataclasses import dataclass
from pathlib import Path

from rpgsim.data.disk.files import read_file
from rpgsim.data.disk.locate import bundled
from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.scripts.ruby_tokens import BREAK, fingerprint, tokenize
from rpgsim.userfiles.storage import write_file

RELEASED: frozenset[str] = frozenset()
"""The `script_fingerprint` of each earlier release that takes the same steps as the bundled file."""

_NUMBER_OR_NIL = re.compile(r"nil|0|[1-9][0-9_]{0,11}")
_VALUES = {"WAKE": re.compile(":near|:always"), "GIVE_UP": _NUMBER_OR_NIL, "OFF_SWITCH": _NUMBER_OR_NIL}
_SETTING_LINE = re.compile(rf"^([ \t]*({'|'.join(_VALUES)})[ \t]*=[ \t]*)[:\w]+", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class ChaseScript:
    wake: str = "near"
    """Either "near" or "always"."""
    give_up: int | None = None
    off_switch: int | None = None


def export_script(settings: ChaseScript) -> str:
    """The bundled script, with its settings filled in."""
    values = {
        "WAKE": f":{settings.wake}",
        "GIVE_UP": "nil" if settings.give_up is None else str(settings.give_up),
        "OFF_SWITCH": "nil" if settings.off_switch is None else str(settings.off_switch),
    }
    return _SETTING_LINE.sub(lambda line: line[1] + values[line[2]], _bundled_source())


def recognise_chase_script(tokens: list[str]) -> ChaseScript | None:
    """The settings, if these tokens are the script with nothing else changed."""
    places = _find_values(tokens)
    if len(places) < len(_VALUES):
        return None
    found = script_fingerprint(tokens)
    if found not in RELEASED:
        source = _bundled_source()
        if found != script_fingerprint(tokenize(source, WorkLimit(len(source)))):
            return None
    wake, *numbers = (tokens[places[name]] for name in _VALUES)
    return ChaseScript(wake.removeprefix(":"), *(None if text == "nil" else int(text) for text in numbers))


def script_fingerprint(tokens: list[str]) -> str:
    """The same whatever the settings are."""
    blanked = set(_find_values(tokens).values())
    return fingerprint(token for at, token in enumerate(tokens) if at not in blanked)


def _find_values(tokens: list[str]) -> dict[str, int]:
    """Where each setting's value stands, if it is one that rpgsim can simulate."""
    places: dict[str, int] = {}
    for at, name in enumerate(tokens[:-3]):
        if name in _VALUES:
            equals, value, after = tokens[at + 1 : at + 4]
            if (equals, after) == ("=", BREAK) and _VALUES[name].fullmatch(value):
                places.setdefault(name, at + 2)
    return places


def _bundled_source() -> str:
    return read_file(bundled("assets") / "astar_chase.rb").decode()


def write_script(path: Path, settings: ChaseScript) -> None:
    # Windows line ends, which the script editor and every Notepad show as lines.
    write_file(path, export_script(settings).replace("\n", "\r\n").encode())
