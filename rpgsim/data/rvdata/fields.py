"""Typed access to the fields of loaded Ruby objects."""

from typing import Any

from rubymarshal.classes import RubyObject

from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.errors import DataError

INT_LIMIT = 2**31


def decode(raw: bytes) -> str:
    return raw.decode("utf-8", "replace")


class Fields:
    """One Ruby object of a known class. A field of the wrong kind raises `DataError`."""

    __slots__ = ("_class_name", "attributes", "limit")

    def __init__(self, value: object, class_name: str, limit: WorkLimit) -> None:
        if not isinstance(value, RubyObject) or value.ruby_class_name != class_name:
            raise DataError(f"it holds something else where an {class_name} belongs")
        self.attributes: dict[str, Any] = value.attributes
        self._class_name = class_name
        self.limit = limit

    def raw(self, name: str) -> Any:
        return self.attributes.get("@" + name)

    def flag(self, name: str) -> bool:
        value = self.raw(name)
        return value is not None and value is not False

    def number(self, name: str, low: int = -INT_LIMIT, high: int = INT_LIMIT, *, default: int | None = None) -> int:
        value = self.raw(name)
        if value is None and default is not None:
            return default
        if type(value) is not int:
            raise self.error(name, "is not a number")
        if not low <= value <= high:
            raise self.error(name, f"is {value:,}; it must be from {low:,} to {high:,}")
        return value

    def text(self, name: str) -> str:
        value = self.raw(name)
        if value is not None and not isinstance(value, bytes):
            raise self.error(name, "is not text")
        self.limit.spend(len(value or b"") // 64)
        return decode(value or b"")

    def array(self, name: str) -> list[Any]:
        value = self.raw(name)
        if value is None:
            return []
        if not isinstance(value, list):
            raise self.error(name, "is not a list")
        self.limit.spend(len(value))
        return value

    def texts(self, name: str) -> tuple[str, ...]:
        return tuple(decode(item[:1024]) if isinstance(item, bytes) else "" for item in self.array(name))

    def child(self, name: str, class_name: str) -> "Fields":
        return Fields(self.raw(name), class_name, self.limit)

    def children(self, name: str, class_name: str) -> list["Fields"]:
        self.limit.spend(4 * len(items := self.array(name)))
        return [Fields(item, class_name, self.limit) for item in items]

    def error(self, name: str, problem: str) -> DataError:
        article = "an" if self._class_name.startswith("RPG::") else "a"
        return DataError(f"the {name} of {article} {self._class_name[:40]} {problem}")
