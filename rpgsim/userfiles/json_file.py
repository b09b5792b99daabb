"""JSON files that users keep and may edit."""

import json
from pathlib import Path
from typing import Any

from rpgsim.data.disk.files import read_file
from rpgsim.errors import DataError


def read_json(path: Path) -> Any:
    """Given bytes, `json` takes UTF-8 and UTF-16, with or without a BOM: all that Notepad saves but "ANSI"."""
    content = read_file(path)
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise DataError("the file is empty") from error
        raise DataError(
            f"it is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
            'JSON needs straight "quotes", and allows no comments and no comma before a closing bracket'
        ) from error
    except UnicodeDecodeError as error:
        raise DataError("it is not UTF-8 text; save it again as UTF-8") from error
    except (RecursionError, ValueError) as error:
        raise DataError("it is nested too deeply or holds too long a number") from error


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise DataError(f'"{key}" appears twice')
        content[key] = value
    return content
