"""A bound on the work that one file can cause."""

from rpgsim.errors import DataError


class WorkLimit:
    """How many list items or tokens a file may still yield.

    Marshal can refer to one array many times, so a small file can stand for billions of items.
    """

    def __init__(self, file_size: int, complaint: str = "it repeats the same lists more often than the limit") -> None:
        self._left = 50_000 + file_size
        self._complaint = complaint

    def spend(self, items: int) -> None:
        self._left -= items
        if self._left < 0:
            raise DataError(self._complaint)
