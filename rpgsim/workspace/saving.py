"""The files that the window writes. None goes into the user's project, and none replaces another."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from rpgsim.data.project import Project
from rpgsim.errors import RpgsimError
from rpgsim.game.game import Game
from rpgsim.scenario.scenario_file import write_scenario
from rpgsim.scripts.chase_script import ChaseScript, write_script
from rpgsim.userfiles.storage import make_folder_for
from rpgsim.workspace.playtest import Playtest

SCRIPT_NAME = "astar_chase.rb"
_NOT_FOR_NAMES = re.compile(r"[^\w ()-]+")


def own_folder() -> Path:
    """Where files go unless the user says otherwise."""
    return Path(os.environ.get("RPGSIM_SAVES") or platformdirs.user_documents_path() / "rpgsim")


def title_for_a_file(project: Project) -> str:
    return " ".join(_NOT_FOR_NAMES.sub(" ", project.title).split())[:40]


def recording_name(game: Game) -> str:
    return f"{title_for_a_file(game.project)} map {game.scenario.map}.json".strip()


def save_recording(playtest: Playtest, wanted: Path) -> Path:
    path = free_path(wanted, ".json", playtest.game.project)
    write_scenario(path, playtest.recorded())
    return path


def save_script(game: Game, wanted: Path) -> Path:
    """The RGSS3 script, set to chase as this game does."""
    rules = game.rules
    path = free_path(wanted, ".rb", game.project)
    wake, who = "always" if rules.wake_always else "near", "tagged" if rules.only_tagged else "all"
    write_script(path, ChaseScript(wake, rules.give_up, rules.off_switch, who))
    return path


def free_path(wanted: Path, suffix: str, project: Project) -> Path:
    stem = wanted.stem if wanted.suffix.lower() == suffix else wanted.name
    try:
        if wanted.parent.resolve().is_relative_to(project.root.resolve()):
            raise RpgsimError(f"rpgsim never writes inside your project. Choose a folder outside {project.root}.")
        make_folder_for(wanted.parent / (stem + suffix))
        names = (f"{stem} ({number}){suffix}" if number > 1 else stem + suffix for number in count(1))
        return next(path for name in names if not (path := wanted.parent / name).exists())
    except (OSError, ValueError) as error:
        raise RpgsimError(f"Can't write {wanted}: {getattr(error, 'strerror', error)}.") from error
