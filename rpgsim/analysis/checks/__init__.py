"""Finding a whole game's passability faults. The rules are described in docs/checks.md."""

from rpgsim.analysis.checks.baseline import Baseline
from rpgsim.analysis.checks.finding import Finding, Severity
from rpgsim.analysis.checks.run import Report, check_project, report_on

__all__ = ["Baseline", "Finding", "Report", "Severity", "check_project", "report_on"]
