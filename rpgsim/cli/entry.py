"""Choosing the subcommand, and turning errors into messages and exit statuses."""

import difflib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import click

from rpgsim.data.disk.locate import DEMO
from rpgsim.errors import RpgsimError
from rpgsim.text import printable
from rpgsim.userfiles.guard import keeping_inputs
from rpgsim.userfiles.settings import settings_problem

COMMANDS = (
    "play",
    "info",
    "why",
    "event",
    "route",
    "grid",
    "render",
    "simulate",
    "compare",
    "escape",
    "sweep",
    "check",
    "rules",
    "export-script",
)
BAD_INPUT = 2
INTERRUPTED = 130
_HELP_OPTIONS = ["-h", "--help"]


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f"rpgsim.cli.{name.replace('-', '_')}").command
    return command


class _Commands(click.Group):
    """Imports only the subcommand that is asked for, and falls back to `play`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands with their whole summaries. click would cut each at the end of its first line."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, _load(name).get_short_help_str(sys.maxsize)) for name in COMMANDS])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else DEMO
        if first not in (*COMMANDS, *_HELP_OPTIONS, "--version"):
            near = difflib.get_close_matches(first, COMMANDS, 1)
            if near and first != DEMO and not Path(first).exists():
                ctx.fail(f"'{printable(first)}' is neither a command nor a project. Did you mean '{near[0]}'?")
            args = ["play", *args]
        with _until_the_reader_stops():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _until_the_reader_stops(), keeping_inputs():
            return super().invoke(ctx)


@contextmanager
def _until_the_reader_stops() -> Iterator[None]:
    """End quietly when a reader such as `head` closes the pipe. click would make that status 1."""
    try:
        yield
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit(0) from None


@click.group(cls=_Commands, context_settings={"help_option_names": _HELP_OPTIONS, "max_content_width": 100})
@click.version_option(package_name="rpgsim")
def commands() -> None:
    """Run RPG Maker VX Ace maps, watch events chase the player with A*, and find out why a step is blocked.

    With no command, `rpgsim` opens the demo and `rpgsim PROJECT` opens your game. PROJECT is the game's folder,
    a file in it such as Game.rvproj2, or the word "demo". Cells are X,Y from 0, as the editor shows them.
    """
    # The window gives the notice itself.
    if click.get_current_context().invoked_subcommand != "play" and (problem := settings_problem()):
        from rpgsim.cli.terminal import note

        note(problem)


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status."""
    try:
        status = commands.main(arguments, "rpgsim", standalone_mode=False, windows_expand_args=False)
    except RpgsimError as error:
        return _refuse(f"rpgsim: {error}")
    except click.ClickException as error:
        error.show(shown := io.StringIO())
        return _refuse(*shown.getvalue().splitlines())
    except click.Abort:
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def _refuse(*lines: str) -> int:
    from rpgsim.cli.terminal import complain  # Here, to keep rich out of the window's start.

    complain(*lines)
    return BAD_INPUT


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def main_windowed() -> None:
    """The entry with no console, where an error can only be shown in a box."""
    try:
        commands.main(["play", *sys.argv[1:]], "rpgsim", standalone_mode=False, windows_expand_args=False)
    except (RpgsimError, click.ClickException) as error:
        from rpgsim.window import show_error

        show_error(printable(str(error)))
        sys.exit(BAD_INPUT)
