"""The `rpgsim` command. Each subcommand is a thin module with a click command called `command`."""

from rpgsim.cli.entry import main, main_windowed

__all__ = ["main", "main_windowed"]
