"""One event: what it is doing, its page and why, and its route."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.chasers import describe_chaser
from rpgsim.analysis.event_report import EventReport
from rpgsim.analysis.status import State, Status
from rpgsim.analysis.tile_words import where
from rpgsim.draw import theme
from rpgsim.draw.pictures import Colour
from rpgsim.game.characters.event import GameEvent
from rpgsim.geometry import Cell
from rpgsim.passage.grids import Mover
from rpgsim.scenario.edits import LETTERS, PlacePlayer, SetSelfSwitch
from rpgsim.scripts.report import Subject
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button
from rpgsim.window.kit.shapes import Box
from rpgsim.window.kit.style import BODY, QUIET, SMALL, STRONG, tint
from rpgsim.window.panels.common import note_scripts
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.placing import cell_near

_TROUBLE = (State.BLOCKED, State.NO_ROUTE, State.UNABLE_TO_CATCH, State.ROUTE_OVER)
_ASLEEP = (State.SLEEPING, State.OFF_SCREEN, State.NO_PAGE)


def state_look(state: State) -> tuple[str, Colour]:
    """An icon and its colour."""
    if state in _TROUBLE:
        return "blocked", theme.BAD
    if state in _ASLEEP:
        return "moon", theme.SKY
    return ("route", theme.GOOD) if state in (State.CHASING, State.TOUCHING) else ("info", theme.MUTED)


def show_event(work: WindowWorkspace, event: GameEvent) -> None:
    work.focus.select(event)
    work.viewport.reveal(work.game, *event.position)


def wake(work: WindowWorkspace, event: GameEvent) -> None:
    work.edit(*describe_chaser(event).wake)
    show_event(work, event)


def self_switch_row(column: Column, work: WindowWorkspace, event: GameEvent) -> None:
    buttons = []
    for letter in LETTERS:
        on = (event.map.id, event.id, letter) in work.game.state.self_switches
        flip = partial(work.edit, SetSelfSwitch(event.id, letter, not on))
        buttons.append(Button(f"{letter} {'ON' if on else 'OFF'}", flip, chosen=on))
    column.segments(*buttons)


def event_page(column: Column, work: WindowWorkspace, event: GameEvent, report: EventReport) -> None:
    # Buttons come before words that change as it moves, so that they keep still under the pointer.
    buttons = [
        Button("Bring the player", partial(_bring_player, work, event), tip="Put the player a few steps from it"),
    ]
    if event.chases:
        buttons.append(Button("Watch A* think", partial(work.focus.search_for, event)))
    elif event.is_chaser and describe_chaser(event).wake:
        buttons.insert(0, Button("Wake it", partial(wake, work, event), primary=True))
    column.buttons(*buttons)
    with column.steady((event, event.page_number, work.playtest.revision)):
        for status in (report.status, *report.notes):
            _status(column, work, event, status, is_note=status is not report.status)
    note_scripts(column, work, [Subject.CHASING, Subject.PASSAGE])

    column.heading("Its page")
    for reason in report.pages:
        column.text(reason, gap=4)
    if event.page and event.trigger is not None:
        settings = (
            f"{event.move_type.name.title()}, Speed {event.move_speed}, Freq {event.move_frequency}",
            event.priority.label + ", Through" * event.through,
            event.trigger.label,
        )
        column.text(" · ".join(settings), QUIET)
    column.heading("Its self switches")
    self_switch_row(column, work, event)
    if report.route:
        _route(column, report)


def _status(column: Column, work: WindowWorkspace, event: GameEvent, status: Status, *, is_note: bool) -> None:
    icon, colour = ("warning", theme.WARNING) if is_note else state_look(status.state)
    with column.box(colour):
        column.marked(icon, colour, "Also" if is_note else status.state, STRONG, gap=4)
        column.text(status.message)
        column.fix(status.fix)
        buttons = []
        if status.cell and work.game.map.geometry.contains(*status.cell):
            inspect = partial(_inspect_blame, work, event, status.cell)
            buttons.append(Button(f"Inspect {where(status.cell)}", inspect, "magnifier"))
        if status.state is State.BLOCKED and event.chases and not work.game.rules.astar:
            buttons.append(Button("Try it with A*", partial(work.set_astar, True), "route"))
        column.buttons(*buttons)


def _route(column: Column, report: EventReport) -> None:
    column.heading(f"Its route, at command {min(report.route_index + 1, len(report.route))} of {len(report.route)}")
    for index, rect in column.rows(range(len(report.route)), 24):
        pane, is_next = column.pane, index == report.route_index
        if is_next:
            pane.add(Box(rect, tint(theme.ACCENT), 5))
            pane.icon((rect.left + 11, rect.centery), "play", theme.ACCENT, 14)
        pane.text(Rect(rect.left + 14, rect.top, 28, rect.height), str(index + 1), SMALL, align=1)
        words = Rect(rect.left + 52, rect.top, rect.width - 52, rect.height)
        pane.text(words, report.route[index], STRONG if is_next else BODY)


def _inspect_blame(work: WindowWorkspace, event: GameEvent, cell: Cell) -> None:
    work.focus.set_mover(Mover.EVENT)
    work.focus.inspect_cell(cell, event.position)
    work.viewport.reveal(work.game, *cell)


def _bring_player(work: WindowWorkspace, event: GameEvent) -> None:
    work.edit(PlacePlayer(*cell_near(event)))
    work.viewport.follow()
