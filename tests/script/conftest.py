from contextlib import ExitStack
from functools import cache

import pytest

from tests.script.engine import Engine


@pytest.fixture(scope="session")
def engine_with():
    """One running engine for each choice of settings."""
    with ExitStack() as running:
        yield cache(lambda settings: running.enter_context(Engine(settings)))
