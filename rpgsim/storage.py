"""Writing files so that a failure loses nothing."""

import os
from pathlib import Path

from rpgsim.errors import RpgsimError


def write_file(path: Path, content: bytes) -> None:
    """Replace `path` in one step: a full disk or a crash leaves the old file as it was."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and a folder should fail with its own reason.
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RpgsimError(f"Can't write {path}: {error.strerror}.") from error
