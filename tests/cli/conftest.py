import json
from dataclasses import dataclass

import pytest

from rpgsim.cli.entry import run


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def rpgsim(capsys):
    """Runs a command line in this process."""
    return lambda *arguments: Result(run(list(map(str, arguments))), *capsys.readouterr())
