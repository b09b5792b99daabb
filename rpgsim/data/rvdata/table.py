"""RGSS's `Table`, as a numpy array."""

import struct

import numpy as np
from numpy.typing import NDArray
from rubymarshal.classes import UserDef

from rpgsim.errors import DataError

_HEADER = struct.Struct("<5i")


def read_table(value: object, what: str) -> NDArray[np.uint16]:
    """A read-only array indexed `[z, y, x]`."""
    if not isinstance(value, UserDef) or value.ruby_class_name != "Table":
        raise DataError(f"{what} is not a Table")
    data: bytes = value._dump()
    if len(data) < _HEADER.size:
        raise DataError(f"the Table of {what} is cut short")
    _, xsize, ysize, zsize, cells = _HEADER.unpack_from(data)
    stored = (len(data) - _HEADER.size) / 2
    if min(xsize, ysize, zsize) < 1 or not xsize * ysize * zsize == cells == stored:
        raise DataError(f"the Table of {what} claims {xsize}x{ysize}x{zsize} cells but holds {stored:,.0f}")
    return np.frombuffer(data, "<u2", offset=_HEADER.size).reshape(zsize, ysize, xsize)
