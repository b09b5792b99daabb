"""The `rpgsim` command. Each subcommand is a thin module with a click command called `command`.

Start at `entry.py`, which lists them. `options.py` has the options that they share, and `grid.py` is the shortest.
"""

from rpgsim.cli.entry import main, main_windowed

__all__ = ["main", "main_windowed"]
