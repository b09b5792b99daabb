"""The script's traces on the engine, kept so that rpgsim can be held to them without the engine.

After a change to the script, set RPGSIM_ENGINE and run

    python -m tests.script.recording

It records only if every other test of the script passes, so a recording vouches for those that CI cannot run.
"""

import gzip
import hashlib
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rpgsim.scenario.scenario_file import read_scenario
from tests.oracle.engine_scripts import needs_engine
from tests.script.engine import HERE, SCRIPT, Case, Engine
from tests.support.packs import PACKS
from tests.support.paths import ENGINE

RECORDING = HERE / "traces.json.gz"
_SCENARIOS = {path.stem: path for path in sorted(ENGINE.glob("traces/*.json"))}
_PACKS = {f"{pack.__name__}_seed{seed}": (pack, seed) for pack in PACKS for seed in range(4)}
NAMES = [*_SCENARIOS, *_PACKS]


def made_up_case(name, folder):
    if name in _SCENARIOS:
        return Case(ENGINE, read_scenario(_SCENARIOS[name]))
    pack, seed = _PACKS[name]
    return Case.of(pack(seed), folder)


def script_hash():
    return hashlib.sha256(SCRIPT.read_bytes()).hexdigest()


def read_recording():
    return json.loads(gzip.decompress(RECORDING.read_bytes()))


def record():
    with Engine() as engine, TemporaryDirectory() as folder:
        traces = {name: engine.play(made_up_case(name, Path(folder, name))) for name in NAMES}
    content = json.dumps({"script_sha256": script_hash(), "traces": traces}, separators=(",", ":"))
    RECORDING.write_bytes(gzip.compress(content.encode(), mtime=0))
    print(f"Recorded {len(traces)} traces in {RECORDING}")


if __name__ == "__main__":
    if any(needs_engine.args):
        sys.exit(f"Nothing was recorded: {needs_engine.kwargs['reason']}.")
    suite = [HERE, "--ignore", HERE / "test_recording.py", "--may-skip=RPGSIM_PROJECTS", "--exitfirst", "--quiet"]
    if subprocess.call([sys.executable, "-m", "pytest", *suite]):
        sys.exit("Nothing was recorded: the script's tests must pass first.")
    record()
