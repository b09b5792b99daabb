"""Generated programs must give what real Ruby gives, or be skipped."""

import json
import math
import os
import struct
import subprocess
from collections import Counter
from pathlib import Path

from rpgsim.data.values import Symbol
from tests.calls.generated import Writer
from tests.calls.support import after, set_to
from tests.oracle.engine_scripts import RUBY, needs_ruby

PROGRAMS = int(os.environ.get("RPGSIM_PROGRAMS", "800"))


def described(value, depth=0):
    if depth > 8:
        return "deep"
    match value:
        case None | bool():
            return value
        case list():
            return [described(item, depth + 1) for item in value]
        case float():
            return "float " + ("nan" if math.isnan(value) else struct.pack(">d", value).hex())
        case Symbol(name):
            return f"symbol {name}"
    return f"{'integer' if isinstance(value, int) else 'text'} {value}"


def outcome(program):
    game = after(set_to(1, program))
    if game.calls.skipped:
        return "skipped"
    return "raises" if game.ending else described(game.state.variables[1])


@needs_ruby
def test_generated_programs_agree_with_ruby():
    ours = {program: outcome(program) for program in (Writer(seed).program() for seed in range(PROGRAMS))}
    # Ruby would spend gigabytes on some of those that rpgsim's caps stop.
    run = {program: result for program, result in ours.items() if result != "skipped"}
    command = [RUBY, Path(__file__).with_name("evaluate.rb")]
    ruby = subprocess.run(command, input=json.dumps(list(run)), capture_output=True, text=True, check=True)
    theirs = dict(zip(run, json.loads(ruby.stdout), strict=True))
    assert [(program, run[program], result) for program, result in theirs.items() if run[program] != result] == []
    kinds = Counter(result if isinstance(result, str) else "value" for result in ours.values())
    assert kinds["value"] > 0.4 * PROGRAMS
    assert kinds["raises"] > 0.1 * PROGRAMS
    assert kinds["skipped"] < 0.1 * PROGRAMS
