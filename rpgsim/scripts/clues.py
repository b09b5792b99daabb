"""Signs of what a script is for, where its methods' names do not tell."""

import re

from rpgsim.scripts.known_scripts import WATCHED_CLASSES, WATCHED_METHODS
from rpgsim.scripts.ruby_outline import Outline
from rpgsim.scripts.ruby_tokens import BREAK, expects_value

# Each pattern starts with plain text, which lets `re` leap through megabytes.
_CLASS = re.compile(rb"Game_(?:%b)\b(?! *\.new)" % "|".join(name[5:] for name in WATCHED_CLASSES).encode())
_METHODS = b"|".join(re.escape(name).encode() for name in WATCHED_METHODS)
_METHOD_DEF = re.compile(rb"def\s++(?:%b)" % _METHODS)
_CLASS_CHANGES = (
    *(name.encode() for name in WATCHED_METHODS),
    b"include ",
    b"include(",
    b"include,",
    b"prepend",
)
_LOAD_OR_MAIN = [
    re.compile(rb"load(?<!\wload)(?<!Marshal\.load)(?:_script\b|[ \t]*+[(\"']|[ \t]++[\w@$]++(?! \w))"),
    re.compile(rb"require(?:_relative\b|[ \t]*+[(\"']|[ \t]++[\w@$]++(?! \w))"),
    re.compile(rb"SceneManager\.run\b"),
    re.compile(rb"RGSS_SCRIPTS"),
]
_FILE_SOURCES = (b"File.", b"IO.", b"Zlib", b"load_data", b"open(")

_LOADS = frozenset({"load", "require", "require_relative", "load_script"})
_LIBRARIES = frozenset({"dl", "fiddle", "json", "socket", "win32api", "yaml", "zlib"})
_EVALS = frozenset({"eval", "instance_eval", "module_eval", "class_eval"})
_READS = frozenset({"read", "readlines", "binread", "inflate", "load_data"})
_SCRIPT_LIST_EDITS = frozenset({"<<", "push", "insert", "concat", "unshift", "replace"})

_PIXEL_NAME = re.compile(r"p[ií]xel|free.?mov|half.?(?:step|mov)|ドット移動|半歩|像素|픽셀", re.IGNORECASE)
_PIXEL_METHOD = re.compile(
    r"(?:pixel|px|free|half)_?(?:mov|pass|step)|(?:mov|pass)\w{0,20}pixel|b(?:ounding_?)?box|[xy]_with_direction$"
)
_STEP_METHODS = frozenset({"move_straight", "move_by_input", "update_move"})


def is_worth_reading(source: bytes) -> bool:
    """Most sections draw menus and battles. Passing over them unread is what makes detection quick."""
    return bool(
        _METHOD_DEF.search(source)
        or (_CLASS.search(source) and any(word in source for word in _CLASS_CHANGES))
        or any(pattern.search(source) for pattern in _LOAD_OR_MAIN)
        or (b"eval" in source and any(word in source for word in _FILE_SOURCES))
    )


def loads_scripts(tokens: list[str], outline: Outline) -> bool:
    """Whether it runs Ruby that is kept somewhere else."""
    words = outline.words
    if not words.isdisjoint(_EVALS) and not words.isdisjoint(_READS):
        # Many scripts evaluate formulas and read files too, so the two must be seen to go together.
        names_scripts = any(word.endswith(('.rb"', ".rb'")) for word in words)
        if names_scripts or "TOPLEVEL_BINDING" in words or _evaluates_a_file(tokens):
            return True
    wanted = words & {*_LOADS, "$RGSS_SCRIPTS"}
    return any(_is_load(tokens, at) for at, token in enumerate(tokens) if token in wanted)


def moves_by_pixels(name: str, outline: Outline, changed: set[str]) -> bool:
    """Whether a section that changes these methods takes characters off the grid."""
    if changed.isdisjoint(_STEP_METHODS):
        return False
    own = [each.name for each in outline.definitions if each.owner in WATCHED_CLASSES]
    has_own_grid = "passable?" in changed and any(map(_PIXEL_METHOD.search, own))
    return has_own_grid or bool(_PIXEL_NAME.search(name))


def _evaluates_a_file(tokens: list[str]) -> bool:
    """Whether a read and an `eval` stand in the same method."""
    reads = evaluates = False
    for at, token in enumerate(tokens):
        if token in ("def", "class", "module"):
            reads = evaluates = False
        # `load_data` mostly reads the database, whose notes are then evaluated as formulas.
        reads |= token in _READS and (token != "load_data" or tokens[at - 2] in _EVALS)
        evaluates |= token in _EVALS
        if reads and evaluates:
            return True
    return False


def _is_load(tokens: list[str], at: int) -> bool:
    before, (call, *after) = tokens[at - 1], [*tokens[at : at + 3], BREAK]
    if call == "$RGSS_SCRIPTS":
        return after[after[0] == "."] in _SCRIPT_LIST_EDITS
    if before == "def" or (before == "." and tokens[at - 2] != "Kernel"):
        return False
    argument = after[after[0] == "("]
    is_argument = not expects_value(argument) and argument not in (")", "]", "}", "if", "unless", "end")
    return is_argument and argument.strip("\"'").lower() not in _LIBRARIES
