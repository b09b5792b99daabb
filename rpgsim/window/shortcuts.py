"""The keys of the tool. The list that F1 shows is made from this table."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from rpgsim.clock import FRAMES_PER_SECOND
from rpgsim.window import prompts
from rpgsim.window.chrome.checkpoint_menu import show_checkpoints
from rpgsim.window.ui_state import KeyList
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.focus import Tab


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A key of the tool, what it does, and its line in the list of keys."""

    name: str
    meaning: str
    keys: tuple[int, ...] = ()
    """Empty for a line that only explains."""
    run: Callable[[WindowWorkspace], object] = lambda _: None
    shift: bool = False
    repeats: bool = False


def show_keys(work: WindowWorkspace) -> None:
    work.ui.popup = KeyList()


def _step_search(work: WindowWorkspace, steps: int) -> None:
    if work.focus.search:
        work.focus.search.move(steps)


def _tab(tab: Tab, meaning: str) -> Shortcut:
    key = pygame.K_F2 + list(Tab).index(tab)
    return Shortcut(tab_key(tab), meaning, (key,), lambda work: work.focus.toggle_tab(tab))


def tab_key(tab: Tab) -> str:
    return f"F{list(Tab).index(tab) + 2}"


GROUPS = {
    "Play": (
        Shortcut("Arrows", "Walk"),
        Shortcut("Shift", "Dash"),
        Shortcut("Ctrl", "Walk through walls"),
        Shortcut("Enter", "Action, or close text. Also Space, Z"),
        Shortcut("X A S …", "X A S D Q W: the buttons B X Y Z L R"),
        Shortcut("Tab", "Stock or A* chasers", (pygame.K_TAB,), lambda w: w.set_astar(not w.game.rules.astar)),
        Shortcut("F12", "Restart", (pygame.K_F12,), WindowWorkspace.restart),
        Shortcut(
            "Shift F12",
            "Restart with my changes",
            (pygame.K_F12,),
            lambda w: w.restart(keep_changes=True),
            shift=True,
        ),
    ),
    "Time": (
        Shortcut("P", "Pause or go on", (pygame.K_p, pygame.K_PAUSE), WindowWorkspace.toggle_pause),
        Shortcut("N", "Next frame", (pygame.K_n,), WindowWorkspace.single_step, repeats=True),
        Shortcut("B", "Back one frame", (pygame.K_b,), lambda w: w.travel.step(-1), repeats=True),
        Shortcut("Shift B", "Back one second", (pygame.K_b,), lambda w: w.travel.step(-FRAMES_PER_SECOND), shift=True),
        Shortcut(
            "[", "Previous mark. Also U", (pygame.K_LEFTBRACKET, pygame.K_u), lambda w: w.travel.to_mark(forward=False)
        ),
        Shortcut(
            "]", "Next mark. Also I", (pygame.K_RIGHTBRACKET, pygame.K_i), lambda w: w.travel.to_mark(forward=True)
        ),
        Shortcut("C", "Checkpoints", (pygame.K_c,), show_checkpoints),
        Shortcut("K", "Skip to the player's turn", (pygame.K_k,), lambda w: w.skipper.toggle()),
        Shortcut("PgUp", "Faster", (pygame.K_PAGEUP,), lambda w: w.playtest.change_speed(1)),
        Shortcut("PgDn", "Slower", (pygame.K_PAGEDOWN,), lambda w: w.playtest.change_speed(-1)),
        Shortcut(".", "Search: one cell on", (pygame.K_PERIOD,), lambda w: _step_search(w, 1), repeats=True),
        Shortcut(",", "Search: one cell back", (pygame.K_COMMA,), lambda w: _step_search(w, -1), repeats=True),
    ),
    "Files": (
        Shortcut("O", "Open a project or a recording", (pygame.K_o,), prompts.ask_for_project),
        Shortcut("S", "Save this run. Also Ctrl S", (pygame.K_s,), prompts.save_recording),
        Shortcut("Shift S", "Save it somewhere else", (pygame.K_s,), prompts.ask_where_to_record, shift=True),
        Shortcut("R", "Reload the project", (pygame.K_r,), WindowWorkspace.reload),
    ),
    "Map": (
        Shortcut("Click", "Explain a cell, an edge or an event"),
        Shortcut("Right-click", "Put the player, add a chaser, copy text"),
        Shortcut("Drag", "Pan"),
        Shortcut(
            "+",
            "Zoom in. Also the wheel",
            (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS),
            lambda w: w.viewport.zoom(w.game, 1),
        ),
        Shortcut("-", "Zoom out", (pygame.K_MINUS, pygame.K_KP_MINUS), lambda w: w.viewport.zoom(w.game, -1)),
        Shortcut("F", "Fit the whole map", (pygame.K_f,), lambda w: w.viewport.fit()),
        Shortcut("Home", "Follow the player", (pygame.K_HOME,), lambda w: w.viewport.reset()),
        Shortcut("E", "Show closed edges", (pygame.K_e,), lambda w: w.toggle_overlay("edges")),
    ),
    "Panels": (
        Shortcut("F1", "This list", (pygame.K_F1,), show_keys),
        _tab(Tab.INSPECT, "Inspect: why can't I walk here?"),
        _tab(Tab.CHASERS, "Chasers: why is my monster stuck?"),
        _tab(Tab.SEARCH, "Watch A* think"),
        _tab(Tab.OVERLAYS, "Overlays"),
        _tab(Tab.MAPS, "Maps"),
        _tab(Tab.CHECK, "Check the whole game"),
        _tab(Tab.NOTES, "Notes: where playtest may differ"),
        _tab(Tab.SWITCHES, "Switches and variables"),
        _tab(Tab.RULES, "Rules: what your scripts change"),
        _tab(Tab.LAB, "Lab: can the player escape?"),
        Shortcut("Esc", "Close, or clear the selection"),
    ),
}


def find_shortcut(key: int, *, shift: bool) -> Shortcut | None:
    """The shortcut for a key. Shift is also the dash key, so it counts only where it has a meaning of its own."""
    found = [each for group in GROUPS.values() for each in group if key in each.keys and each.shift <= shift]
    return max(found, key=lambda each: each.shift, default=None)
