"""Finding a whole game's passability faults. The rules are described in docs/checks.md."""

from rpgsim.lint.baseline import Baseline
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.run import Report, check_project, report_on

__all__ = ["Baseline", "Finding", "Report", "Severity", "check_project", "report_on"]
