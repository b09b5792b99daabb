"""The menu of a right-click on the map."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.words.tile_words import where
from rpgsim.scenario.edits import AddChaser, PlacePlayer
from rpgsim.window.kit.menu import MenuItem, menu_pane
from rpgsim.window.kit.pane import Pane
from rpgsim.window.panels.lab.what_if import place_event
from rpgsim.window.ui_state import CellMenu
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.focus import can_be_a_goal

_MOST_EVENTS = 4


def cell_menu(work: WindowWorkspace, menu: CellMenu, window: Rect) -> Pane:
    focus, cell = work.focus, menu.cell
    items: list[MenuItem] = [
        ("Put the player here", "follow", partial(work.edit, PlacePlayer(*cell))),
        ("Add a chaser here", "plus", partial(work.edit, AddChaser(*cell))),
        ("Why can't I walk here?", "magnifier", partial(focus.inspect_cell, cell)),
        ("Search from here", "route", partial(focus.set_end, "start", cell)),
        ("Search to here", "last", partial(focus.set_end, "goal", cell)),
        ("Can the player get here?", "flask", partial(focus.escape_to, cell)),
    ]
    events = work.game.map.events_at(*cell)[:_MOST_EVENTS]
    for event in filter(can_be_a_goal, events):
        items.append((f"Can they start EV{event.id:03}?", "flask", partial(focus.escape_to, cell, event)))
    if chosen := focus.event:
        items.append((f"What if EV{chosen.id:03} began here?", "flask", partial(place_event, work, chosen, cell)))
    items += [(event.label, "event", partial(focus.select, event)) for event in events]
    return menu_pane(work.ui, menu.at, 250, items, window, f"Cell {where(cell)}")
