"""The oracle makes the recordings that rpgsim is held to."""

import subprocess

import pytest

from tests.oracle.engine_scripts import ORACLE, RUBY, engine_sections, needs_engine, stock_scripts
from tests.support.paths import ENGINE
from tests.support.scenes import save, scene


@needs_engine
def test_it_records_the_made_up_project_as_it_is_stored(tmp_path):
    subprocess.run([RUBY, "--disable-gems", ORACLE / "synthetic.rb", stock_scripts(), tmp_path], check=True)
    stored = [path.relative_to(ENGINE) for path in (*ENGINE.glob("grids/*"), *ENGINE.glob("traces/*"))]
    differing = [
        str(name) for name in stored if (tmp_path / name).read_text("utf-8") != (ENGINE / name).read_text("utf-8")
    ]
    assert stored
    assert differing == [], "Have the engine's scripts been edited in the project that RPGSIM_ENGINE names?"


def test_only_the_engines_sections_are_taken_from_a_project(tmp_path):
    scripts = [("Game_Map", "stock"), ("Lights", "own"), ("Scene_Gameover", "stock"), ("Game_Map", "own"), ("Main", "")]
    project = save(tmp_path, scene("P").project, scripts)
    assert engine_sections(project) == {"Game_Map": b"stock", "Scene_Gameover": b"stock"}


def test_a_project_without_them_is_refused(tmp_path):
    with pytest.raises(LookupError, match="lacks the engine's scripts"):
        engine_sections(save(tmp_path, scene("P").project, [("Main", "")]))
