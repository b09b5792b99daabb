from pathlib import Path

import pytest

from rpgsim.data.settings import Settings, settings_path
from rpgsim.errors import RpgsimError
from rpgsim.storage import write_file
from tests.data.support import put


def test_settings_survive_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("RPGSIM_CONFIG", str(tmp_path / "not/yet/made"))
    assert Settings.load() == Settings()
    settings = Settings("C:\\素材", ("D:\\ゲーム",))
    settings.save()
    assert Settings.load() == settings


def test_recent_projects_are_the_latest_ten_without_repeats():
    settings = Settings()
    for name in "abcdefghijklc":
        settings = settings.with_recent(Path(name))
    assert "".join(settings.recent) == "clkjihgfed"


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\xfd", b"[]", b'{"rtp": 3, "recent": []}', b"[" * 100_000],
    ids=["empty", "binary", "list", "wrong type", "deep"],
)
def test_damaged_settings_give_the_defaults(content):
    put(settings_path(), content)
    assert Settings.load() == Settings()


def test_settings_that_cannot_be_saved_say_why(tmp_path, monkeypatch):
    monkeypatch.setenv("RPGSIM_CONFIG", str(put(tmp_path / "file") / "config"))
    with pytest.raises(RpgsimError, match=r"Can't write .*settings\.json"):
        Settings().save()


def test_writing_replaces_a_file_and_leaves_no_draft(tmp_path):
    path = put(tmp_path / "out.txt", b"old and longer")
    write_file(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_disk(self, content):
        self.write_text("ne")
        raise OSError(28, "No space left on device")

    path = put(tmp_path / "out.txt", b"old")
    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    with pytest.raises(RpgsimError, match=r"out\.txt: No space left"):
        write_file(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize("name", ["folder", "absent/out.txt"])
def test_places_that_cannot_be_written(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(RpgsimError, match=f"Can't write .*{Path(name).name}: "):
        write_file(tmp_path / name, b"new")
