"""Ruby source as a tree-sitter tree. Parsing runs nothing, and its work is bounded by the source's size."""

from functools import cache

import tree_sitter_ruby
from tree_sitter import Language, Node, Parser, Point

from rpgsim.errors import DataError

_CHUNK = 1024
# Real scripts are read less than three times over. Text that is never closed is read again for each of its words.
_MAX_READINGS = 20


def parse_ruby(source: bytes) -> Node:
    """The `program` node of UTF-8 source. Bad syntax shows as `has_error` on the nodes around it.

    Raises `DataError` for source so tangled that parsing it would take very long.
    """
    chunks_left = _MAX_READINGS * (len(source) // _CHUNK + 10)
    parsed = False

    def read(offset: int, _: Point) -> bytes:
        # The tree keeps this callback, and asks it for each node's text.
        nonlocal chunks_left
        chunks_left -= not parsed
        return source[offset : offset + _CHUNK] if chunks_left >= 0 else b""

    tree = Parser(ruby_language()).parse(read)
    parsed = True
    if chunks_left < 0:
        raise DataError("its Ruby is too tangled to read")
    return tree.root_node


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


@cache
def ruby_language() -> Language:
    return Language(tree_sitter_ruby.language())
