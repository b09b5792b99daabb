import pytest

from tests.data.support import small_project


@pytest.fixture
def root(tmp_path):
    """A project with one map."""
    return small_project(tmp_path / "Quest")


@pytest.fixture(autouse=True)
def _no_installed_rtp(tmp_path, monkeypatch):
    """These tests search for the RTP, so the usual places are made empty."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "WINEPREFIX", "RPGSIM_FIND_RTP"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("rpgsim.data.disk.rtp._registered", lambda key, name: [])
