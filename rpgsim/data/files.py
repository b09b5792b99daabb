"""Finding a project's files as Windows would, whatever their letter case or Unicode form."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from rpgsim.data.archive import ArchiveEntry, read_index
from rpgsim.errors import RpgsimError

MAX_FILE_MB = 128
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", "")

File = Path | ArchiveEntry


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def children(folder: Path) -> dict[str, Path]:
    """What a folder holds, by `name_key`. Empty if it is not a folder."""
    try:
        return {name_key(path.name): path for path in sorted(folder.iterdir(), reverse=True)}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise RpgsimError(f"Can't read {folder}: {error.strerror}.") from error


def read_file(file: File) -> bytes:
    """The whole file. It is closed again at once, so that the editor can always save."""
    try:
        size = file.stat().st_size if isinstance(file, Path) else file.size
        if size > MAX_FILE_MB << 20:
            raise RpgsimError(f"Can't read {file}: it is over the limit of {MAX_FILE_MB} MB.")
        if isinstance(file, Path) and not file.is_file():
            raise RpgsimError(f"Can't read {file}: it is not a file.")
        return file.read_bytes()
    except OSError as error:
        raise RpgsimError(f"Can't read {file}: {error.strerror}.") from error


class ProjectFiles:
    """Loose files first, since the editor saves those; then the archive; then shared art such as the RTP."""

    def __init__(self, root: Path, art_folders: Sequence[Path] = ()) -> None:
        self.root = root
        self._art_folders = art_folders
        self._listings: dict[str, list[dict[str, File]]] = {}

    def names(self, folder: str) -> set[str]:
        """The `name_key` of every file in a folder such as "Data"."""
        return {name for listing in self._sources(folder) for name in listing}

    def find(self, folder: str, name: str, suffixes: Iterable[str] = ("",)) -> File | None:
        keys = [name_key(name + suffix) for suffix in suffixes]
        return next((listing[key] for listing in self._sources(folder) for key in keys if key in listing), None)

    def find_image(self, kind: str, name: str) -> File | None:
        """An image such as ("Tilesets", "World_A1"), named as the data names it: without its extension."""
        return self.find(f"Graphics/{kind}", name, IMAGE_SUFFIXES) if name else None

    def _sources(self, folder: str) -> list[dict[str, File]]:
        if folder not in self._listings:
            shared = self._art_folders if folder.startswith("Graphics/") else ()
            self._listings[folder] = [
                _list_loose(self.root, folder),
                self._archived.get(name_key(folder), {}),
                *(_list_loose(root, folder) for root in shared),
            ]
        return self._listings[folder]

    @cached_property
    def _archived(self) -> dict[str, dict[str, File]]:
        archive = children(self.root).get("game.rgss3a")
        folders: dict[str, dict[str, File]] = {}
        for entry in read_index(archive) if archive else ():
            folder, _, name = name_key(entry.name).rpartition("/")
            folders.setdefault(folder, {})[name] = entry
        return folders


def _list_loose(root: Path, folder: str) -> dict[str, File]:
    for part in folder.split("/"):
        if (found := children(root).get(name_key(part))) is None:
            return {}
        root = found
    return dict(children(root))
