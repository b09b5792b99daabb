"""The committed demo and art are what their source builds."""

import numpy as np
import pytest
from PIL import Image
from rpgsim.assets import build as art
from rpgsim.maps import build as demo

from rpgsim.data.disk.locate import bundled


def contents(folder):
    """Images are compared by their pixels, since builds of zlib pack them differently."""
    return {
        path.relative_to(folder).as_posix(): pixels(path) if path.suffix == ".png" else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def pixels(path):
    with Image.open(path) as image:
        return image.size, np.asarray(image).tobytes()


@pytest.mark.parametrize(
    ("source", "committed"),
    [(demo, bundled("maps") / "demo"), (art, bundled("assets") / "Graphics")],
    ids=["demo", "art"],
)
def test_committed_files_are_up_to_date(source, committed, tmp_path):
    source.build(tmp_path)
    built, kept = contents(tmp_path), contents(committed)
    stale = sorted(name for name in built | kept if built.get(name) != kept.get(name))
    assert not stale, f"Run `python -m {source.__name__}`."


@pytest.mark.parametrize(
    ("sheet", "size", "names"),
    [
        ("A1", (512, 384), 16),
        ("A2", (512, 384), 32),
        ("A3", (512, 256), 32),
        ("A4", (512, 480), 48),
        ("A5", (256, 512), 128),
        ("B", (512, 512), 256),
    ],
)
def test_tile_sheets_have_the_layout_of_vx_ace(sheet, size, names):
    picture = bundled("assets") / f"Graphics/Tilesets/Vale_{sheet}.png"
    assert pixels(picture)[0] == size
    assert len(picture.with_suffix(".txt").read_text("utf-8").splitlines()) == names
