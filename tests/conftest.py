import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.skips"]

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_user_settings(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings or the RTP of whoever runs it."""
    monkeypatch.setenv("RPGSIM_CONFIG", str(tmp_path_factory.mktemp("config")))
    monkeypatch.delenv("RPGSIM_RTP", raising=False)
