"""`rpgsim simulate`: a run with no window, told in words or saved as a trace or a GIF."""

import json
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rpgsim.analysis.chasers import describe_chaser
from rpgsim.analysis.event_report import State, report_event
from rpgsim.analysis.run_notes import run_notes
from rpgsim.analysis.stalls import find_stalls
from rpgsim.analysis.tile_words import where
from rpgsim.cli import advice, options, terminal
from rpgsim.game.game import Game
from rpgsim.game.happenings import EndKind, Touch, Transferred
from rpgsim.game.trace import Line, trace
from rpgsim.scenario.edits import SetChase
from rpgsim.scenario.scenario import DEFAULT_FRAMES, Scenario
from rpgsim.text import count
from rpgsim.userfiles.guard import JSON_LINES
from rpgsim.userfiles.storage import require_writable, write_file

_LINES_SHOWN = 12


@click.command("simulate")
@options.project_argument
@options.frames_option(f"How many frames to run; 60 make a second. Default: {DEFAULT_FRAMES}.")
@click.option(
    "--trace",
    "trace_file",
    metavar="FILE.jsonl",
    help="Write every move as JSON lines. With -, print them and nothing else.",
)
@click.option("--gif", type=options.OUTPUT_FILE, help="Save the run as an animated GIF.")
@options.chase_option
@options.run_options
@options.json_option
def command(trace_file: str | None, gif: Path | None, as_json: bool, **scene: Any) -> None:
    """Run a map without a window, and say who touched the player when."""
    project, scenario = options.open_scene(**scene)
    game = Game(project, scenario)
    terminal.note_scripts(project, scenario.stock_rules)
    if trace_file is not None and trace_file != "-":
        require_writable(Path(trace_file), JSON_LINES)
        if gif is not None and gif.resolve() == Path(trace_file).resolve():
            raise click.UsageError("--trace and --gif name the same file. Give each its own.")
    if gif is not None:
        _save_gif(Game(project, game.scenario), gif)
    if trace_file == "-":
        for line in trace(game):
            click.echo(_compact(line))
        _print_notes(game)
        return

    story: list[tuple[int, Touch | Transferred]] = []
    frames = _noting(game, story)
    if trace_file is None:
        deque(frames, maxlen=0)
    else:
        write_file(
            Path(trace_file), "".join(f"{_compact(line)}\n" for line in trace(game, frames)).encode(), JSON_LINES
        )
    if as_json:
        terminal.print_json(_summary_json(game, [each for _, each in story if isinstance(each, Touch)]))
    else:
        _print_story(game, story)
        for saved in filter(None, (gif, trace_file)):
            terminal.say(f"Saved {saved}.")
    _print_notes(game)


def _compact(line: Line) -> str:
    return json.dumps(line, separators=(",", ":"))


def _noting(game: Game, story: list[tuple[int, Touch | Transferred]]) -> Iterator[int]:
    """`game.run`, which adds each frame's touches and transfers to `story`."""
    for frame in game.run():
        story += [(frame, each) for each in game.happenings if isinstance(each, Touch | Transferred)]
        yield frame


def _save_gif(game: Game, path: Path) -> None:
    from rpgsim.draw.export.gif import save_gif

    with terminal.progress_bar("Drawing frames") as progress:
        notes = save_gif(game, path, progress)
    for note in notes:
        terminal.note(note)


def _summary_json(game: Game, touches: list[Touch]) -> dict[str, object]:
    return {
        "frames": game.frame,
        "map": game.map.id,
        "player": game.player.position,
        "touches": [
            {
                "frame": touch.frame,
                "map": touch.map_id,
                "event": touch.event_id,
                "starts_event": touch.dud is None,
            }
            for touch in touches
        ],
        "ending": game.ending.kind if game.ending else None,
        "stalls": [stall.message for stall in find_stalls(game)],
        "skipped_scripts": {str(source): calls for source, calls in game.skipped_scripts.items()},
    }


def _print_story(game: Game, story: list[tuple[int, Touch | Transferred]]) -> None:
    scenario = game.scenario
    assert scenario.map is not None
    assert scenario.player is not None
    terminal.say(
        (f"Ran {count(game.frame, 'frame')} of {game.project.map_infos[scenario.map].label}", "bold"),
        f" from {where(scenario.player)}, with {_modes(scenario)} chasers.",
    )
    for frame, happening in story[:_LINES_SHOWN]:
        terminal.say(f"  Frame {frame} ({terminal.seconds(frame)}): ", _describe(game, happening))
    if len(story) > _LINES_SHOWN:
        terminal.say(f"  ... and {len(story) - _LINES_SHOWN:,} more; --json lists every touch.")
    touched = {(each.map_id, each.event_id) for _, each in story if isinstance(each, Touch)}
    if not touched:
        terminal.say("  Nobody touched the player.")
    if game.ending and not game.ending.is_fault:
        terminal.say(f"  Frame {game.frame} ({terminal.seconds(game.frame)}): ", (game.ending.message, "bold"))
    _print_absent_chasers(game, touched)


def _modes(scenario: Scenario) -> str:
    switched = (edit.astar for _, edit in scenario.edits if isinstance(edit, SetChase))
    used = dict.fromkeys((scenario.chase == "astar", *switched))
    return " and then ".join("A*" if astar else "stock" for astar in used)


def _describe(game: Game, happening: Touch | Transferred) -> str:
    if isinstance(happening, Transferred):
        info = game.project.map_infos.get(happening.map_id)
        return f"transfer to {info.label if info else f'map {happening.map_id}'} at {happening.x},{happening.y}."
    dud = f" That starts no event, because {happening.dud}." if happening.dud else ""
    return f"{happening.label} touches the player.{dud}"


def _print_absent_chasers(game: Game, touched: set[tuple[int, int]]) -> None:
    chasers = [event for _, event in sorted(game.map.events.items()) if event.is_chaser]
    absent = [event for event in chasers if (game.map.id, event.id) not in touched]
    if not chasers:
        terminal.say(advice.no_chaser(game))
    elif absent:
        terminal.say(("Chasers that did not arrive", "bold"))
    for event in sorted(absent, key=lambda event: not event.chases)[:_LINES_SHOWN]:
        status = report_event(event).status
        message = advice.how_to_wake(describe_chaser(event)) if status.state is State.SLEEPING else status.message
        terminal.say(f"  {event.label} at {event.x},{event.y}. ", (f"{status.state}: ", "bold"), message)
    if len(absent) > _LINES_SHOWN:
        terminal.say(f"  ... and {len(absent) - _LINES_SHOWN:,} more.")


def _print_notes(game: Game) -> None:
    for note in run_notes(game):
        terminal.note(note)
    fault = game.ending if game.ending and game.ending.is_fault else None
    if fault:
        terminal.note(f"Stopped in frame {game.frame}. {fault.message}")
    if (fault and fault.kind is EndKind.HANG) or any(stall.holds_player for stall in find_stalls(game)):
        terminal.note("To go on with event commands off, add --no-commands.")
