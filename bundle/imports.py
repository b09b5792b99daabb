"""Follows rpgsim's imports through the bytecode in the zip, and prints those that lead nowhere.

    python imports.py BUILT_IN_MODULES FOLDER_OR_ZIP...

It is run by a Python of the bundled version, since no other can read that bytecode. So it imports nothing of ours.
"""

import dis
import marshal
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from types import CodeType
from typing import NamedTuple

_MODULE_FILE = re.compile(r"(\w+)(?:\.[\w-]+)?\.py[cd]")
_MADE_AT_RUN_TIME = {"os.path", "_frozen_importlib", "_frozen_importlib_external"}
_UNIX_ONLY = {"fcntl", "grp", "posix", "pwd", "termios"}
"""A library's module that needs these is one that Windows never loads."""
_HEADER_BYTES = 16


class Import(NamedTuple):
    """One import statement."""

    module: str
    names: tuple[str, ...]
    must_work: bool


def modules_in(folder: Traversable, package: str = "") -> Iterator[tuple[str, Traversable]]:
    for item in folder.iterdir():
        if item.name == "__pycache__":
            yield from modules_in(item, package)
        elif item.is_dir():
            yield from modules_in(item, f"{package}{item.name}.")
        elif match := _MODULE_FILE.fullmatch(item.name):
            yield (package + match[1]).removesuffix(".__init__"), item


def imports_of(code: CodeType, package: str, *, every: bool) -> Iterator[Import]:
    """Unless `every`, those inside a function or a `try` are passed over, and those under an `if` may fail."""
    bytecode = dis.Bytecode(code)
    steps = [step for step in bytecode if step.opname != "EXTENDED_ARG"]
    in_try = [range(entry.start, entry.end) for entry in bytecode.exception_entries]  # type: ignore[attr-defined]
    in_branch = [range(step.offset, step.argval) for step in steps if step.opcode in dis.hasjrel]
    # The compiler copies a short ending into each branch, and puts the handlers after it.
    end = next((step.offset for step in steps if step.opname.startswith("RETURN")), len(code.co_code))
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME" and (every or not any(step.offset in span for span in in_try)):
            always_runs = step.offset < end and not any(step.offset in span for span in in_branch)
            module = resolve_name("." * level.argval + step.argval, package)
            yield Import(module, names.argval or (), every or always_runs)
    for inner in code.co_consts:
        if every and isinstance(inner, CodeType):
            yield from imports_of(inner, package, every=True)


def broken_imports(modules: dict[str, Traversable], built_in: set[str]) -> Iterator[str]:
    """Every import in rpgsim counts. Libraries try many modules that are optional."""
    waiting = [name for name in modules if name.partition(".")[0] == "rpgsim"]
    seen = set(waiting)
    while waiting:
        file = modules[name := waiting.pop()]
        if file.name.endswith(".pyd"):
            continue
        content = file.read_bytes()
        if not content.startswith(MAGIC_NUMBER):
            yield f"{name} was compiled for another Python."
            continue
        package = name if file.name.startswith("__init__.") else name.rpartition(".")[0]
        code = marshal.loads(content[_HEADER_BYTES:])
        is_ours = name.partition(".")[0] == "rpgsim"
        without_file = built_in | _MADE_AT_RUN_TIME | (set() if is_ours else _UNIX_ONLY)
        for wanted, taken, must_work in imports_of(code, package, every=is_ours):
            if must_work and wanted not in modules and wanted not in without_file:
                yield f"{name} imports {wanted}, which is not in the zip."
            parents = (wanted.rsplit(".", depth)[0] for depth in range(wanted.count(".") + 1))
            new = {*parents, *(f"{wanted}.{each}" for each in taken)}.intersection(modules) - seen
            seen |= new
            waiting += new


if __name__ == "__main__":
    places = (zipfile.Path(place) if place.endswith(".zip") else Path(place) for place in sys.argv[2:])
    found = dict(module for place in places for module in modules_in(place))
    for fault in sorted(set(broken_imports(found, set(sys.argv[1].split(","))))):
        print(fault)
