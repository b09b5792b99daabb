from pathlib import Path

import pytest

from rpgsim.errors import RpgsimError
from rpgsim.userfiles.settings import Settings, settings_path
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
