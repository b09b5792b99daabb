import subprocess
import sys

import pytest

from tests.support.paths import ROOT

MARKED = "import pytest\n@pytest.mark.skip(reason='no Ruby')\ndef test_one(): pass\n"
WHOLE_FILE = "import pytest\npytest.skip('no Ruby', allow_module_level=True)\n"


@pytest.mark.parametrize(
    ("source", "expected", "fails"), [(MARKED, "Ruby", False), (MARKED, "Xvfb", True), (WHOLE_FILE, "Xvfb", True)]
)
def test_only_an_expected_skip_passes(source, expected, fails, tmp_path):
    (tmp_path / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.skips", f"--may-skip={expected}", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (result.returncode != 0, "This skip is not expected here" in result.stdout) == (fails, fails)
