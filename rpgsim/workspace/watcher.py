"""Noticing that the editor has saved."""

import threading
from pathlib import Path

from rpgsim.data.disk.files import name_key

_WATCHED = ("data", "graphics", "game.rgss3a")
# The editor rewrites its files in turn. One save is over after this much quiet, or is taken as it is by then.
_QUIET_MS = 150
_LONGEST_MS = 700
_WAKE_MS = 200
_TRIES = (0, 30, 60)
"""In polls after a save. Windows locks a file while the editor writes it, and gives no sign when it lets go."""


class Watcher:
    """Its thread sleeps in the system's own change notifications, and opens no file."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.watching = threading.Event()
        self._changed = threading.Event()
        self.problem: str | None = None
        self._since_save: int | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="project watcher", daemon=True)

    def reload_is_due(self) -> bool:
        """To be polled once a frame. The first call starts the watch."""
        if self._thread.ident is None:
            self._thread.start()
        if self._changed.is_set():
            self._changed.clear()
            self._since_save = 0
        elif self._since_save is not None:
            self._since_save += 1
        return self._since_save in _TRIES

    def reloaded(self) -> None:
        self._since_save = None

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            # A thread that is still in native code when Python exits can abort the process.
            self._thread.join(timeout=2)

    def _watch(self) -> None:
        import watchfiles  # Here, to keep its import out of the time to the first frame.

        try:
            # The root is watched, not its folders, since a folder may be made or replaced later.
            for changes in watchfiles.watch(
                self.root,
                watch_filter=lambda _, path: self._matters(Path(path)),
                step=_QUIET_MS,
                debounce=_LONGEST_MS,
                stop_event=self._stop,
                rust_timeout=_WAKE_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                self.watching.set()
                if changes:
                    self._changed.set()
        except (OSError, RuntimeError, ValueError) as error:
            self.problem = f"Can't watch {self.root} for saves: {error}. Press R to reload it yourself."

    def _matters(self, path: Path) -> bool:
        parts = path.relative_to(self.root).parts if path.is_relative_to(self.root) else ()
        return bool(parts) and name_key(parts[0]) in _WATCHED
