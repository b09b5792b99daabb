"""Which rules are in force: the scenario's choices, over the scripts that the project is known to have."""

from rpgsim.data.project import Project
from rpgsim.game.state import GameState
from rpgsim.scenario.scenario import Scenario


class Rules:
    def __init__(self, project: Project, scenario: Scenario, state: GameState) -> None:
        self._scenario = scenario
        self._switches = state.switches
        self.astar = scenario.chase == "astar"
        self.take_scripts(project)

    def take_scripts(self, project: Project) -> None:
        scenario = self._scenario
        script = None if scenario.stock_rules else project.scripts.chase_script
        self.star_fix = not scenario.stock_rules and project.scripts.star_fix
        self.wake_always = (scenario.wake or (script.wake if script else "near")) == "always"
        self.give_up = script.give_up if script and scenario.give_up is None else scenario.give_up
        self.off_switch = script.off_switch if script else None

    @property
    def switched_off(self) -> bool:
        """Whether the game has turned rpgsim's script off with its switch."""
        return self.off_switch in self._switches
