"""Ruby's Marshal format, as far as the editor writes it.

rubymarshal's reader trusts lengths, corrupts compressed scripts and is slow, so only its classes are used.
Strings stay bytes, and symbols become `str`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from rubymarshal.classes import RubyObject, UserDef

from rpgsim.errors import DataError

T = TypeVar("T")

MAX_NESTING = 100
MAX_HASH_ENTRIES = 10_000
MAX_VALUES = 5_000_000
"""About 40 MB of event commands. Small values take far more memory than file, so size alone is no guard."""
_FREE_VALUES, _VALUES_PER_OBJECT = 250_000, 30
"""The editor's files are made of objects of a few fields each, so a flood of bare values is refused unread."""
_MAX_BIGNUM_WORDS = 64
_HEADER = b"\x04\x08"
_CUT_SHORT = "the file is cut short"
_FIXNUM, _SYMBOL, _SYMBOL_LINK = b"i:;"
_CONSTANTS = {ord("0"): None, ord("T"): True, ord("F"): False}


def load(data: bytes, *, allow_trailing: bool = False) -> Any:
    """The one value in a `.rvdata2` file. Raises `DataError` with the cause if there is none."""
    try:
        if not data.startswith(_HEADER):
            raise DataError(_describe_other_format(data))
        return _Reader(data).read_file(allow_trailing)
    except DataError:
        if data.startswith(b"<<<<<<<") or b"\n<<<<<<< " in data:
            raise DataError("it holds merge conflict markers; restore one side's version of it") from None
        raise


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = len(_HEADER)
        self._depth = 0
        self._values = 0
        self._plausible_values = _FREE_VALUES
        self._symbols: list[str] = []
        self._objects: list[Any] = []

    def read_file(self, allow_trailing: bool) -> Any:
        try:
            value = self._value()
        except IndexError:
            raise DataError(_CUT_SHORT) from None
        if self._position < len(self._data) and not allow_trailing:
            raise DataError(f"the file is damaged: stray data follows byte {self._position}")
        return value

    def _value(self) -> Any:
        kind = self._data[self._position]
        self._position += 1
        if kind == _FIXNUM:
            return self._integer()
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if kind not in _READERS:
            raise self._damaged()
        return _READERS[kind](self)

    def _integer(self) -> int:
        """One signed byte: a small number moved 5 away from zero, or how many bytes follow."""
        first = self._data[self._position]
        self._position += 1
        if 4 < first < 128:
            return first - 5
        if first == 0:
            return 0
        if first <= 4:
            return int.from_bytes(self._bytes(first), "little")
        if first < 252:
            return first - 251
        return int.from_bytes(self._bytes(256 - first), "little") - (1 << 8 * (256 - first))

    def _length(self) -> int:
        length = self._integer()
        if length < 0:
            raise DataError(f"the file is damaged: a negative length at byte {self._position}")
        if length > len(self._data) - self._position:
            raise DataError(_CUT_SHORT)
        return length

    def _bytes(self, size: int) -> bytes:
        start = self._position
        self._position += size
        if self._position > len(self._data):
            raise DataError(_CUT_SHORT)
        return self._data[start : self._position]

    def _enter(self) -> range:
        """Go one level down, into a container. The range counts its items."""
        length = self._length()
        self._depth += 1
        self._values += length
        if self._depth > MAX_NESTING:
            raise DataError(f"its data is nested more than {MAX_NESTING} levels deep")
        if self._values > MAX_VALUES:
            raise DataError(f"it holds more than {MAX_VALUES:,} values, which is the limit")
        if self._values > self._plausible_values:
            raise DataError("it is not RPG Maker data, or is damaged: it holds little but bare lists and values")
        return range(length)

    def _remember(self, value: T) -> T:
        """Later values may refer to this one by its number."""
        self._objects.append(value)
        return value

    def _symbol(self) -> str:
        kind = self._data[self._position]
        self._position += 1
        if kind == _SYMBOL_LINK:
            return self._earlier(self._symbols)
        if kind == _SYMBOL:
            return self._new_symbol()
        raise self._damaged()

    def _new_symbol(self) -> str:
        self._symbols.append(self._bytes(self._length()).decode("utf-8", "replace"))
        return self._symbols[-1]

    def _earlier(self, values: list[T]) -> T:
        number = self._integer()
        if not 0 <= number < len(values):
            raise self._damaged()
        return values[number]

    def _string(self) -> bytes:
        return self._remember(self._bytes(self._length()))

    def _tagged(self) -> Any:
        """A string and its encoding. The tag claims UTF-8 even for compressed scripts, so it is dropped."""
        if self._data[self._position] not in b'"u:':
            raise self._damaged()
        value = self._value()
        self._attributes()
        return value

    def _array(self) -> list[Any]:
        items: list[Any] = self._remember([])
        for _ in self._enter():
            items.append(self._value())
        self._depth -= 1
        return items

    def _hash(self) -> dict[Any, Any]:
        table: dict[Any, Any] = self._remember({})
        entries = self._enter()
        if len(entries) > MAX_HASH_ENTRIES:
            raise DataError(f"it lists {len(entries):,} events or maps; the limit is {MAX_HASH_ENTRIES:,}")
        for _ in entries:
            key = self._value()
            if not isinstance(key, int | bytes | str):
                raise DataError("the file is damaged: a table's key is neither a number nor a name")
            table[key] = self._value()
        self._depth -= 1
        return table

    def _object(self) -> Any:
        value = self._remember(RubyObject(self._symbol()))
        self._plausible_values += _VALUES_PER_OBJECT
        value.attributes = self._attributes()
        return value

    def _attributes(self) -> dict[str, Any]:
        attributes = {}
        for _ in self._enter():
            name = self._symbol()
            attributes[name] = self._value()
        self._depth -= 1
        return attributes

    def _user_defined(self) -> Any:
        """A Table, Color or Tone, with its bytes left packed."""
        value = self._remember(UserDef(self._symbol()))
        value._load(self._bytes(self._length()))
        return value

    def _float(self) -> float:
        try:
            # Ruby 1.9 puts extra binary digits after a zero byte.
            return self._remember(float(self._bytes(self._length()).partition(b"\0")[0]))
        except ValueError:
            raise self._damaged() from None

    def _bignum(self) -> int:
        sign = -1 if self._bytes(1) == b"-" else 1
        if (words := self._length()) > _MAX_BIGNUM_WORDS:
            raise DataError("the file is damaged: it holds an absurdly large number")
        return self._remember(sign * int.from_bytes(self._bytes(2 * words), "little"))

    def _damaged(self) -> DataError:
        return DataError(f"the file is damaged at byte {self._position - 1}")


_READERS: dict[int, Callable[[_Reader], Any]] = {
    ord('"'): _Reader._string,
    ord("I"): _Reader._tagged,
    ord("["): _Reader._array,
    ord("{"): _Reader._hash,
    ord("o"): _Reader._object,
    ord("u"): _Reader._user_defined,
    ord("f"): _Reader._float,
    ord("l"): _Reader._bignum,
    ord(":"): _Reader._new_symbol,
    ord(";"): lambda reader: reader._earlier(reader._symbols),
    ord("@"): lambda reader: reader._earlier(reader._objects),
}


def _describe_other_format(data: bytes) -> str:
    if not data:
        return "the file is empty"
    if _HEADER.startswith(data):
        return _CUT_SHORT
    if data.startswith(b"version https://git-lfs"):
        return "it is a Git LFS pointer, not the data; run `git lfs pull` in the project"
    if data[:16].lstrip(b"\xef\xbb\xbf \r\n").startswith((b"{", b"[")):
        return "it is JSON, as RPG Maker MV and MZ write; rpgsim reads VX Ace data"
    return "it is not RPG Maker VX Ace data"
