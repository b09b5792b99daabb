"""Saving the Check panel's findings as the web page of `rpgsim check --html`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rpgsim.data.project import Project
from rpgsim.lint import Report
from rpgsim.lint.report import SCRIPT_SUBJECTS
from rpgsim.scenario.scenario import Scenario
from rpgsim.userfiles.guard import HTML
from rpgsim.userfiles.storage import write_file
from rpgsim.window.prompts import ask_where_to_save
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace import saving
from rpgsim.workspace.jobs import Progress


def ask_where_to_save_report(work: WindowWorkspace, report: Report) -> None:
    def save(wanted: Path) -> None:
        game = work.game
        path = saving.free_path(wanted, ".html", game.project)
        work.report_export.start(partial(_draw_page, path, report), game.project, game.scenario)

    name = f"{saving.title_for_a_file(work.game.project)} report.html".strip()
    ask_where_to_save(work, "Save the findings as a web page", name, save)


def _draw_page(
    path: Path, report: Report, project: Project, scenario: Scenario, send: Callable[[Path | Progress], None]
) -> None:
    from rpgsim.draw.export.check_page import check_page

    remarks = [*report.limits(project), *project.scripts.warnings(SCRIPT_SUBJECTS, stock_rules=scenario.stock_rules)]
    headline = report.headline(project)
    page = check_page(project, report.findings, headline, remarks, lambda done, total: send(Progress(done, total)))
    write_file(path, page, HTML)
    send(path)
