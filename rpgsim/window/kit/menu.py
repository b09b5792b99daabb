"""A menu that opens at the pointer."""

from collections.abc import Sequence

from pygame import Rect

from rpgsim.draw import theme
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Action, Pane
from rpgsim.window.kit.state import KitState
from rpgsim.window.kit.style import HEADING

MenuItem = tuple[str, str, Action]
"""A label, an icon's name, and what a click does."""


def menu_pane(
    ui: KitState, at: tuple[int, int], width: int, items: Sequence[MenuItem], window: Rect, heading: str = ""
) -> Pane:
    pane = Pane(ui, "popup menu", Rect(at, (width, window.height)))
    pane.border = theme.FAINT
    column = Column(pane, 12)
    if heading:
        column.text(heading, HEADING, gap=4)
    for (label, icon, action), rect in column.rows(items, 30):
        column.row(rect, label, action)
        pane.icon((rect.left + 9, rect.centery), icon, theme.MUTED)
        pane.text(Rect(rect.left + 28, rect.top, rect.width - 28, rect.height), label)
    column.y -= 6
    column.finish(shrink=True).rect.clamp_ip(window)
    return pane
