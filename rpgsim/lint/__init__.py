"""Finding the faults of a whole game, for `rpgsim check`. The rules are described in docs/checks.md.

Start at `run.py`, which lists the rules. They ask `GameIndex` about the game and `MapFacts` about one map, and answer
with `Finding`s. `rehearsal.py` plays the cutscenes.
"""

from rpgsim.lint.baseline import Baseline
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.report import Coverage, Report
from rpgsim.lint.run import check_project, report_on

__all__ = ["Baseline", "Coverage", "Finding", "Report", "Severity", "check_project", "report_on"]
