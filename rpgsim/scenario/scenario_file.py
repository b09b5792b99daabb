"""Scenarios as JSON files."""

import difflib
import json
import textwrap
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from rpgsim.errors import DataError, RpgsimError
from rpgsim.scenario import edits
from rpgsim.scenario.keys import parse_input
from rpgsim.scenario.scenario import MAX_SEED, Scenario
from rpgsim.userfiles.json_file import read_json
from rpgsim.userfiles.storage import write_file

FORMAT_VERSION = 1
LETTERS = ("A", "B", "C", "D")
_EDITS: dict[str, type[edits.Edit]] = {
    "switch": edits.SetSwitch,
    "variable": edits.SetVariable,
    "self_switch": edits.SetSelfSwitch,
    "item": edits.SetItem,
    "actor": edits.SetActor,
    "player": edits.PlacePlayer,
    "chaser": edits.AddChaser,
    "chase": edits.SetChase,
    "stop_commands": edits.StopCommands,
}
Reader = Callable[[Any], Any]


def is_scenario_path(path: str | Path) -> bool:
    """Whether the user means a scenario. A JSON file in a Data folder is an MV or MZ project's."""
    path = Path(path)
    return path.suffix.lower() == ".json" and path.parent.name.lower() != "data" and not path.is_dir()


def read_scenario(path: str | Path, defaults: Scenario | None = None) -> Scenario:
    try:
        return parse_scenario(read_json(Path(path)), defaults)
    except DataError as error:
        raise RpgsimError(f"Can't use the scenario {path}: {error}.") from error


def write_scenario(path: str | Path, scenario: Scenario) -> None:
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in scenario_json(scenario).items())
    write_file(Path(path), ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def scenario_json(scenario: Scenario) -> dict[str, Any]:
    names = {kind: name for name, kind in _EDITS.items()}
    content = {"version": FORMAT_VERSION} | {field.name: getattr(scenario, field.name) for field in fields(scenario)}
    content["edits"] = [{"frame": frame, "set": names[type(edit)], **asdict(edit)} for frame, edit in scenario.edits]
    content["variables"] = {str(key): value for key, value in scenario.variables.items()}
    return {key: value for key, value in content.items() if value is not None}


def parse_scenario(content: object, defaults: Scenario | None = None) -> Scenario:
    if not isinstance(content, dict):
        raise DataError('it must be one JSON object, such as {"map": 2, "player": [14, 4]}')
    if content.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise DataError(
            f"it has format version {_as_typed(content['version'])}, and this rpgsim reads {FORMAT_VERSION}"
        )
    values = {}
    for key, value in content.items():
        if key == "version":
            continue
        if key not in _KEYS:
            near = "".join(f'; did you mean "{name}"' for name in difflib.get_close_matches(key.lower(), _KEYS, 1))
            raise DataError(f'"{key}" is not a scenario key{near}')
        if value is not None:
            read, expected = _KEYS[key]
            try:
                values[key] = read(value)
            except (TypeError, ValueError, KeyError):
                raise DataError(f'"{key}" must be {expected}, not {_as_typed(value)}') from None
    return replace(defaults or Scenario(), **values)


def _as_typed(value: object) -> str:
    return textwrap.shorten(json.dumps(value, ensure_ascii=False), 60)


def _exactly(kind: type) -> Reader:
    def read(value: object) -> object:
        if type(value) is not kind:
            raise TypeError
        return value

    return read


def _number(low: int, high: int = 2**63) -> Reader:
    def read(value: object) -> int:
        if type(value) is not int or not low <= value <= high:
            raise ValueError
        return value

    return read


def _one_of(*options: str) -> Reader:
    return lambda value: options[options.index(value)]


def _list_of(item: Reader) -> Reader:
    return lambda value: tuple(map(item, _exactly(list)(value)))


def _row(*items: Reader) -> Reader:
    return lambda value: tuple(read(item) for read, item in zip(items, _exactly(list)(value), strict=True))


def _variables(value: object) -> dict[int, int]:
    return {_number(1)(int(key)): _exactly(int)(number) for key, number in _exactly(dict)(value).items()}


def _input(value: object) -> object:
    parse_input(_exactly(str)(value))
    return value


def _edit(value: object) -> tuple[int, edits.Edit]:
    given = dict(_exactly(dict)(value))
    frame, kind = _number(0)(given.pop("frame")), _EDITS[given.pop("set")]
    for name, item in given.items():
        _EDIT_FIELDS.get(name, _exactly(bool))(item)
    return frame, kind(**given)


_cell = _row(_exactly(int), _exactly(int))
_EDIT_FIELDS = {
    **dict.fromkeys(("id", "event"), _number(1)),
    **dict.fromkeys(("x", "y"), _number(0)),
    "value": _exactly(int),
    "letter": _one_of(*LETTERS),
}
_BOOLEAN = (_exactly(bool), "true or false")
_KEYS: dict[str, tuple[Reader, str]] = {
    "map": (_number(1), "a map's id"),
    "player": (_cell, "a cell, such as [14, 4]"),
    "switches": (_list_of(_number(1)), "a list of switch ids, such as [1, 2]"),
    "variables": (_variables, 'whole numbers by variable id, such as {"1": 3}'),
    "self_switches": (
        _list_of(_row(_number(1), _number(1), _one_of(*LETTERS))),
        'a list of [map, event, letter], such as [[8, 77, "D"]]',
    ),
    "chasers": (_list_of(_cell), "a list of cells, such as [[5, 10]]"),
    "seed": (_number(0, MAX_SEED), f"a whole number from 0 to {MAX_SEED}"),
    "frames": (_number(0), "a whole number, 0 or more"),
    "input": (_input, 'text, such as ".25 L80"'),
    "commands": _BOOLEAN,
    "fades": _BOOLEAN,
    "stock_rules": _BOOLEAN,
    "chase": (_one_of("astar", "stock"), '"astar" or "stock"'),
    "wake": (_one_of("near", "always"), '"near" or "always"'),
    "give_up": (_number(0), "a number of steps"),
    "choices": (_list_of(_number(0)), "a list of choice numbers from 0, such as [0, 1]"),
    "edits": (_list_of(_edit), 'a list such as [{"frame": 60, "set": "switch", "id": 1, "on": true}]'),
}
