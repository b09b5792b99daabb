"""What rpgsim remembers between runs, in the user's own configuration folder."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from rpgsim.errors import DataError, RpgsimError
from rpgsim.userfiles.json_file import read_json
from rpgsim.userfiles.storage import cannot_write, write_file

FORMAT_VERSION = 1
_MAX_RECENT = 10


def settings_path() -> Path:
    folder = os.environ.get("RPGSIM_CONFIG") or platformdirs.user_config_dir("rpgsim", appauthor=False)
    return Path(folder) / "settings.json"


@dataclass(frozen=True, slots=True)
class Settings:
    rtp: str | None = None
    recent: tuple[str, ...] = ()
    """Project folders, the latest first."""

    @classmethod
    def load(cls) -> "Settings":
        """The saved settings. They are a convenience, so a missing or damaged file gives the defaults."""
        try:
            match read_json(settings_path()):
                case {"rtp": str() | None as rtp, "recent": list(recent)}:
                    return cls(rtp, tuple(path for path in recent if isinstance(path, str)))
        except (DataError, RpgsimError):
            pass
        return cls()

    def save(self) -> None:
        path = settings_path()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from error
        content = {"version": FORMAT_VERSION, "rtp": self.rtp, "recent": self.recent}
        write_file(path, json.dumps(content, indent=2).encode())

    def with_recent(self, project: Path) -> "Settings":
        return replace(self, recent=tuple(dict.fromkeys((str(project), *self.recent)))[:_MAX_RECENT])
