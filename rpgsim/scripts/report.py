"""What a project's own Ruby scripts change about movement. They are read as text and never run."""

from collections.abc import Collection
from dataclasses import dataclass

from rpgsim.scripts.chase_script import ChaseScript, export_script
from rpgsim.scripts.known_scripts import Subject

__all__ = ["ALL_SUBJECTS", "ChaseScript", "ScriptChange", "ScriptReport", "Subject", "export_script"]


ALL_SUBJECTS = frozenset(Subject)


@dataclass(frozen=True, slots=True)
class ScriptChange:
    """One section of the script editor that changes movement."""

    name: str
    methods: tuple[str, ...] = ()
    """Such as "Game_Map#check_passage". Empty for a section that loads scripts from elsewhere."""
    simulated: bool = False
    subjects: frozenset[Subject] = ALL_SUBJECTS

    @property
    def summary(self) -> str:
        """Such as "'Free Movement' changes passable?"."""
        if not self.methods:
            return f"'{self.name}' loads other scripts, which rpgsim can't see"
        names = dict.fromkeys(method.partition("#")[2] for method in self.methods)
        return f"'{self.name}' changes {', '.join(names)}"


@dataclass(frozen=True, slots=True)
class ScriptReport:
    """Empty for a stock project, and for one with no Scripts file."""

    changes: tuple[ScriptChange, ...] = ()
    star_fix: bool = False
    """Whether the Star Passability Bug Fix is in force."""
    pixel_movement: bool = False
    """Whether a script replaces steps from cell to cell with free movement."""
    chase_script: ChaseScript | None = None
    """The settings of rpgsim's own script, if the project has it."""
    problem: str | None = None
    """Why the scripts, or some of them, could not be read."""

    def warnings(self, subjects: Collection[str] = ALL_SUBJECTS, *, stock_rules: bool = False) -> list[str]:
        """A line for each reason why an answer on these subjects may differ from playtest."""
        lines = [
            f"Not simulated: {change.summary}"
            for change in self.changes
            if (stock_rules or not change.simulated) and not change.subjects.isdisjoint(subjects)
        ]
        return [*lines, self.problem] if self.problem else lines
