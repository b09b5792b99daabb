"""The values of Ruby's numbers, strings and symbols."""

import re

from tree_sitter import Node

from rpgsim.data.values import Symbol, Value
from rpgsim.scripts.calls.refusal import Reason, RefusedError
from rpgsim.scripts.ruby_parse import text_of

MAX_DIGITS = 1_000
KEYWORDS: dict[str, Value] = {"nil": None, "true": True, "false": False}
LITERAL_TYPES = frozenset({*KEYWORDS, "integer", "float", "string", "chained_string", "simple_symbol"})
_ESCAPES = dict(zip("abefnrstv\n", [*"\a\b\x1b\f\n\r \t\v", ""], strict=True))
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)


def literal_value(node: Node) -> Value:
    """The value of a node whose type is in `LITERAL_TYPES`."""
    text = text_of(node)
    match node.type:
        case "integer":
            return _integer(text)
        case "float":
            return float(text.replace("_", ""))
        case "simple_symbol":
            return Symbol(text[1:])
        case "string":
            return _string(node)
        case "chained_string":
            return "".join(_string(child) for child in node.named_children)
    return KEYWORDS[node.type]


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise RefusedError(Reason.TOO_LARGE)
    digits = text.lower().replace("_", "")
    try:
        if digits.startswith("0d"):
            return int(digits[2:])
        # A leading zero means octal, and makers do write `004`. The game crashes on `008`.
        return int(digits, 8 if digits[0] == "0" and digits.isdecimal() else 0)
    except ValueError:
        raise RefusedError(Reason.SYNTAX, text) from None


def _string(node: Node) -> str:
    text = text_of(node)
    if text[0] == "'":
        return re.sub(r"\\([\\'])", r"\1", text[1:-1])
    if text[0] != '"' or any(child.type == "interpolation" for child in node.named_children):
        raise RefusedError(Reason.UNSUPPORTED, text)
    return _ESCAPE.sub(_unescape, text[1:-1])


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) > 1 and not 0xD800 <= int(code[1:], 16) <= 0xDFFF:
        return chr(int(code[1:], 16))
    if code[0] in "01234567uxcCM":
        raise RefusedError(Reason.UNSUPPORTED, match[0])
    return _ESCAPES.get(code, code)
