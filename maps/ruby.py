"""Python values as the Ruby objects that a `.rvdata2` file holds."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rubymarshal.classes import RubyObject, UserDef
from rubymarshal.writer import Writer, writes


class _UnlinkedWriter(Writer):  # type: ignore[misc]
    def must_write(self, obj: object) -> bool:
        # rubymarshal leaves strings out when it numbers back-references, so Ruby would follow
        # them to the wrong object. Writing a shared value out again is always right.
        return True


def dump(value: object) -> bytes:
    data: bytes = writes(value, cls=_UnlinkedWriter)
    return data


def rpg(class_name: str, /, **fields: object) -> Any:
    """An instance of `RPG::<class_name>`."""
    return RubyObject(f"RPG::{class_name}", {f"@{name}": value for name, value in fields.items()})


def table(cells: NDArray[np.uint16]) -> Any:
    """A `Table` from an array indexed `[z, y, x]`, `[y, x]` or `[x]`."""
    sizes = (*reversed(cells.shape), 1, 1)[:3]
    return _user_defined("Table", struct.pack("<5i", cells.ndim, *sizes, cells.size) + cells.astype("<u2").tobytes())


def silence(class_name: str) -> Any:
    """A BGM, BGS, ME or SE that plays nothing."""
    return rpg(class_name, name="", volume=100, pitch=100)


def neutral(class_name: str) -> Any:
    """A `Tone` or `Color` that changes nothing."""
    return _user_defined(class_name, struct.pack("<4d", 0, 0, 0, 0))


def _user_defined(class_name: str, data: bytes) -> Any:
    value = UserDef(class_name)
    value._load(data)
    return value
