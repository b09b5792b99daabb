"""The oracle runs the engine's own Ruby scripts without a window, and prints what they do.

    python -m tests.oracle PROJECT grid MAP_ID
    python -m tests.oracle [--extra SCRIPT.rb] PROJECT trace SCENARIO.json
    python -m tests.oracle --help

It needs Ruby 3, and RPGSIM_ENGINE naming a VX Ace project to take those scripts from. Start reading at `jobs.rb`.
`synthetic.rb` and `synthetic_played.rb` are the readable sources of the made-up projects in tests/conformance:

    python -m tests.oracle synthetic OUT_FOLDER
    python -m tests.oracle synthetic_played OUT_FOLDER
"""

import subprocess
import sys

from tests.oracle.engine_scripts import ORACLE, RUBY, needs_engine, stock_scripts

if __name__ == "__main__":
    if any(needs_engine.args):
        sys.exit(f"{needs_engine.kwargs['reason']}.")
    match sys.argv[1:]:
        case ["synthetic" | "synthetic_played" as builder, folder]:
            arguments = [ORACLE / f"{builder}.rb", stock_scripts(), folder]
        case options:
            arguments = [ORACLE / "oracle.rb", "--scripts", stock_scripts(), *options]
    sys.exit(subprocess.call([RUBY, "--disable-gems", *arguments]))
