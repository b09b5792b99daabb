"""rpgsim takes the steps that the script was recorded taking. This needs neither Ruby nor the engine."""

import pytest

from tests.script.engine import simulated
from tests.script.recording import NAMES, made_up_case, read_recording, script_hash


@pytest.fixture(scope="module")
def recording():
    return read_recording()


def test_the_recording_is_of_this_script_and_these_scenes(recording):
    advice = "Record again: python -m tests.script.recording"
    assert recording["script_sha256"] == script_hash(), advice
    assert list(recording["traces"]) == NAMES, advice


@pytest.mark.parametrize("name", NAMES)
def test_trace(name, recording, tmp_path):
    assert simulated(made_up_case(name, tmp_path)) == recording["traces"][name]
