"""The tip beside a control that the pointer rests on."""

from pygame import Rect

from rpgsim.draw import theme
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Pane
from rpgsim.window.kit.style import SMALL
from rpgsim.window.ui_state import UiState


def tooltip(ui: UiState, text: str, beside: Rect, window: Rect) -> Pane:
    pane = Pane(ui, "tooltip", Rect(0, 0, 0, window.height), theme.INK)
    pane.border, pane.rect.width = theme.BORDER, min(pane.width_of(text, SMALL), 340) + 18
    column = Column(pane, 8)
    column.text(text, SMALL.coloured(theme.TEXT))
    column.finish(shrink=True)
    pane.rect.midtop = beside.centerx, beside.bottom + 6
    if pane.rect.bottom > window.bottom:
        pane.rect.bottom = beside.top - 6
    pane.rect.clamp_ip(window.inflate(-8, 0))
    return pane
