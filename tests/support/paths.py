"""Where test data is."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENGINE = ROOT / "tests/conformance/engine"
PLAYED = ROOT / "tests/conformance/played"
DRAWING = ROOT / "tests/conformance/drawing"

# Real games are other people's work, so they are read in place and never copied here.
REAL = Path(os.environ["RPGSIM_PROJECTS"]).resolve() if os.environ.get("RPGSIM_PROJECTS") else None
needs_real_games = pytest.mark.skipif(REAL is None, reason="RPGSIM_PROJECTS does not name a folder of real games")


def real_files(pattern):
    """Paths under the real games as test parameters, or one skipped case without them."""
    if REAL is None:
        return [pytest.param(None, marks=needs_real_games)]
    found = sorted(REAL.glob(pattern))
    assert found, f"nothing in {REAL} matches {pattern}"
    return [pytest.param(path, id=path.relative_to(REAL).as_posix()) for path in found]
