"""Finding a whole game's passability faults. The rules are described in docs/checks.md."""

from rpgsim.analysis.checks.finding import Finding, Severity
from rpgsim.analysis.checks.run import check_project

__all__ = ["Finding", "Severity", "check_project"]
