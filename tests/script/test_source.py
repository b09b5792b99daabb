"""The script is fit for the editor and for the engine's Ruby 1.9.2."""

import re
import subprocess

import pytest

from rpgsim.scripts.chase_script import SOURCE_FILES
from tests.oracle.engine_scripts import RUBY, needs_ruby
from tests.script.engine import HERE, SOURCE
from tests.support.paths import ROOT


def ruby(*arguments, source):
    return subprocess.run([RUBY, *arguments], input=source, text=True, capture_output=True, check=False)


def too_new(source):
    result = ruby(HERE / "too_new.rb", source=source)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_it_is_ascii_and_fits_the_editor():
    assert [line for line in SOURCE.splitlines() if len(line) > 80 or not line.isascii()] == []


def test_every_source_file_is_part_of_it():
    assert {path.stem for path in ROOT.glob("assets/astar_chase/*")} == set(SOURCE_FILES)


def test_the_settings_come_first():
    code = [line.strip() for line in SOURCE.splitlines() if not re.match(r"\s*(#|$)", line)]
    assert code[:5] == ["module AStar", "WAKE = :near", "GIVE_UP = nil", "OFF_SWITCH = nil", "WHO = :all"]


def test_it_names_only_encodings_that_the_engine_has():
    # Game.exe's Ruby is built with these four alone, and without aliases such as BINARY.
    known = {"ASCII-8BIT", "US-ASCII", "UTF-8", "UTF-16LE"}
    named = re.findall(r"(?:force_encoding\W+|Encoding::)([\w-]+)", SOURCE)
    assert named
    assert {name.replace("_", "-") for name in named} <= known


@needs_ruby
def test_ruby_has_no_warnings():
    result = ruby("-wc", source=SOURCE)
    assert (result.returncode, result.stderr) == (0, "")


@needs_ruby
def test_nothing_is_too_new():
    assert too_new(SOURCE) == []


@needs_ruby
@pytest.mark.parametrize(
    "source",
    [
        "[]&.size",
        "def f(x: 1); end",
        "def f() = 1",
        "%i[a b]",
        "[].sum",
        "[].sample",
        "[1].all?(&:positive?)",
        "prepend Comparable",
        "[][1..]",
        "[].map { _1 }",
        "[].each do\nrescue\nend",
        "case 1\nin 1 then 2\nend",
    ],
)
def test_the_check_knows_later_ruby(source):
    assert too_new(source) != []


@needs_ruby
def test_the_grammar_of_ruby_1_9_accepts_it():
    if ruby("-rparser/ruby19", source="").returncode:
        pytest.skip("Ruby's parser gem is not installed")
    result = ruby("-rparser/ruby19", "-e", "Parser::Ruby19.parse($stdin.read)", source=SOURCE)
    assert (result.returncode, result.stderr) == (0, "")
