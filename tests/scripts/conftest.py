import pytest

from rpgsim.data.project import open_project
from tests.data.support import put, scripts_file, small_project


@pytest.fixture
def root(tmp_path):
    return small_project(tmp_path / "Quest")


@pytest.fixture
def detect(root):
    """The report on a project with these sections, each a name and its source."""

    def detect(*sections):
        put(root / "Data/Scripts.rvdata2", scripts_file(*sections))
        return open_project(root).scripts

    return detect
