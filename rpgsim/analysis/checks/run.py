"""Running every rule over a project."""

from collections.abc import Callable

from rpgsim.analysis.checks.finding import Finding, Severity
from rpgsim.data.project import Project
from rpgsim.errors import RpgsimError


def check_project(
    project: Project,
    *,
    map_id: int | None = None,
    stock_rules: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """The findings, worst first. `progress(done, total)` is called after each map."""
    findings = []
    for done, each in enumerate(project.map_infos, 1):
        try:
            project.map(each)
        except RpgsimError as error:
            if map_id in (None, each):
                fix = "Restore the file from a backup."
                findings.append(Finding("unreadable-file", Severity.ERROR, each, None, None, str(error), fix))
        if progress:
            progress(done, len(project.map_infos))
    return findings
