import os
from pathlib import Path

import pytest

from rpgsim.data.project import open_project
from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.scripts import known_scripts
from rpgsim.scripts.report import ScriptReport
from rpgsim.scripts.ruby_outline import outline
from rpgsim.scripts.ruby_tokens import fingerprint, tokenize
from tests.data.support import put, scripts_file

FOLDER = os.environ.get("RPGSIM_STOCK_SCRIPTS")
pytestmark = pytest.mark.skipif(not FOLDER, reason="RPGSIM_STOCK_SCRIPTS does not name the stock scripts' folder")


def stock_sources():
    return {path.stem: path.read_text("utf-8") for path in sorted(Path(FOLDER).glob("*.rb"))}


def stock_fingerprints():
    found = {}
    for source in stock_sources().values():
        limit = WorkLimit(len(source))
        tokens = tokenize(source, limit)
        for each in outline(tokens, limit).definitions:
            if each.owner in known_scripts.WATCHED_CLASSES and each.name in known_scripts.WATCHED_METHODS:
                found[f"{each.owner}#{each.name}"] = fingerprint(tokens[each.tokens])
    return found


def test_the_stored_fingerprints_are_those_of_the_stock_scripts():
    found = stock_fingerprints()
    assert found == known_scripts.STOCK, f"STOCK = {found}"


def test_a_stock_project_raises_nothing(root):
    sources = stock_sources()
    main = sources.pop("Main")
    put(root / "Data/Scripts.rvdata2", scripts_file(*sources.items(), ("Main", main)))
    assert open_project(root).scripts == ScriptReport()
