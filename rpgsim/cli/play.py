"""`rpgsim play`: the window. It is also what runs when no command is named."""

from pathlib import Path
from typing import Any

import click

from rpgsim.cli import options
from rpgsim.cli.overlays import overlay_option
from rpgsim.data.disk.locate import DEMO
from rpgsim.passage.movers import Mover


@click.command("play")
@click.argument("project", default=DEMO)
@options.frames_option("Close the window after this many frames. Choices then take their first option.")
@click.option("--screenshot", type=options.OUTPUT_FILE, help="Save the window's last picture as a PNG.")
@overlay_option("Start with this on, as well as routes")
@options.mover_option
@options.chase_option
@options.run_options
def command(frames: int | None, screenshot: Path | None, overlays: tuple[str, ...], mover: Mover, **scene: Any) -> None:
    """Open the window. With no PROJECT, it shows the demo."""
    from rpgsim.window import play

    project, scenario = options.open_scene(**scene)
    play(project, scenario, mover=mover, overlays=overlays, frames=frames, screenshot=screenshot, rtp=scene["rtp"])
