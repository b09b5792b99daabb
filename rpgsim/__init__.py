"""Run RPG Maker VX Ace maps, chase the player with A*, and explain passability.

`api.py` lists what this package exports. It is imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rpgsim.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("rpgsim.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'rpgsim' has no attribute '{name}'")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
