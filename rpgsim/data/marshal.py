"""Ruby's Marshal format, read with the checks that rubymarshal leaves out."""

import io
import struct
from typing import Any

from rubymarshal.reader import Reader

from rpgsim.errors import DataError

MAX_NESTING = 100
MAX_HASH_ENTRIES = 10_000
_MAX_BIGNUM_WORDS = 64
_HEADER = b"\x04\x08"
_CUT_SHORT = "the file is cut short"

_LEAVES = frozenset(b'0TFi:;@"f')
_CONTAINERS = frozenset(b"[{olu")
_ARRAY, _HASH, _BIGNUM, _TAGGED = b"[{lI"


class _CheckedReader(Reader):  # type: ignore[misc]
    """Keeps every string as bytes, and refuses sizes and shapes that would hang or exhaust memory."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.fd.seek(len(_HEADER))
        self._data = data
        self._depth = 0

    def read(self, in_ivar: bool = False) -> Any:
        token = self._data[self.fd.tell()]
        if token in _LEAVES:
            return Reader.read(self)
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise DataError(f"its data is nested more than {MAX_NESTING} levels deep")
        if token == _TAGGED:
            # The tag claims UTF-8 even for compressed scripts, so it is dropped.
            self.fd.read(1)
            value = self.read()
            self.read_attributes()
        elif token in _CONTAINERS:
            if token in (_ARRAY, _HASH, _BIGNUM):
                self._check_length(token)
            value = Reader.read(self)
        else:
            raise DataError(f"the file is damaged at byte {self.fd.tell()}")
        self._depth -= 1
        return value

    def read_blob(self) -> bytes:
        blob: bytes = self.fd.read(self._read_length())
        return blob

    def read_attributes(self) -> dict[str, Any]:
        return {self.read().name: self.read() for _ in range(self._read_length())}

    def ensure_hashable(self, value: object) -> object:
        if not isinstance(value, int | bytes):
            raise DataError("the file is damaged: a table's key is neither a number nor a name")
        return value

    def _read_length(self) -> int:
        length: int = self.read_long()
        if length < 0:
            raise DataError(f"the file is damaged: a negative length at byte {self.fd.tell()}")
        if length > len(self._data) - self.fd.tell():
            raise DataError(_CUT_SHORT)
        return length

    def _check_length(self, token: int) -> None:
        start = self.fd.tell()
        self.fd.read(2 if token == _BIGNUM else 1)
        length = self._read_length()
        self.fd.seek(start)
        if token == _HASH and length > MAX_HASH_ENTRIES:
            raise DataError(f"it lists {length:,} events or maps; the limit is {MAX_HASH_ENTRIES:,}")
        if token == _BIGNUM and length > _MAX_BIGNUM_WORDS:
            raise DataError("the file is damaged: it holds an absurdly large number")


def load(data: bytes) -> Any:
    """The one value in a `.rvdata2` file. Raises `DataError` with the cause if there is none."""
    try:
        return _load(data)
    except DataError:
        if data.startswith(b"<<<<<<<") or b"\n<<<<<<< " in data:
            raise DataError("it holds merge conflict markers; restore one side's version of it") from None
        raise


def _load(data: bytes) -> Any:
    if not data.startswith(_HEADER):
        raise DataError(_describe_other_format(data))
    reader = _CheckedReader(data)
    try:
        value = reader.read()
    except (IndexError, ValueError, AttributeError, AssertionError, TypeError, struct.error) as error:
        position = reader.fd.tell()
        cause = _CUT_SHORT if position >= len(data) else f"the file is damaged at byte {position}"
        raise DataError(cause) from error
    if reader.fd.tell() != len(data):
        raise DataError(f"the file is damaged: stray data follows byte {reader.fd.tell()}")
    return value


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
