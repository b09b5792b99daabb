"""Noticing a recording that is played on the wrong game."""

from rpgsim.data.project import Project
from rpgsim.scenario.scenario import Scenario


def other_game_warning(project: Project, scenario: Scenario) -> str | None:
    """Games are told apart by title. Their content would not do, since a recording is kept to test later versions."""
    if scenario.project in (None, project.title):
        return None
    return (
        f"This scenario was recorded in '{scenario.project}', but the open game is '{project.title}'. "
        "Its map, keys and switches may mean something else here."
    )
