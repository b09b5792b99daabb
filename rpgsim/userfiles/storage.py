"""Writing files so that a failure loses nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rpgsim.errors import RpgsimError


def write_file(path: Path, content: bytes) -> None:
    """Replace `path` in one step: a full disk or a crash leaves the old file as it was."""
    with writing(path) as file:
        file.write(content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """`write_file` for content that comes in parts. The old file stays until the block has ended well."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and a folder should fail with its own reason.
            with path.open("wb") as file:
                yield file
            return
        with _draft_for(path) as draft:
            # Windows renames no file that is open.
            with draft.open("wb") as file:
                yield file
            draft.replace(os.path.realpath(path))
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, or beside what it links to. It is gone afterwards."""
    # Not `tempfile`: on Windows that takes a folder's refusal for a name clash, and tries again for hours.
    # The name is short, since one built on the file's own could pass the limit on a name or a path.
    draft = Path(os.path.realpath(path)).parent / f".{os.urandom(4).hex()}.tmp"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Fail now, rather than after the slow work."""
    try:
        if path.is_dir():
            raise RpgsimError(f"Can't write {path}: it is a folder. Add a file name.")
        if path.is_file() or not path.exists():
            with _draft_for(path):
                pass
    except FileNotFoundError as error:
        raise RpgsimError(f"Can't write {path}: there is no folder {path.parent}.") from error
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> RpgsimError:
    # Windows says only "Access is denied" of a file that a viewer holds open.
    hint = " It may be read-only, or open in another program." if isinstance(error, PermissionError) else ""
    return RpgsimError(f"Can't write {path}: {error.strerror}.{hint}")
