"""Copying what the window says, to paste into a forum post or a translator."""

from functools import partial

import pygame
from pygame import Rect

from rpgsim.draw import theme
from rpgsim.errors import RpgsimError
from rpgsim.text import printable
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Pane
from rpgsim.window.ui_state import CopyMenu
from rpgsim.window.workspace import WindowWorkspace


def copy_text(work: WindowWorkspace, *paragraphs: str) -> None:
    try:
        pygame.scrap.put_text("\n".join(map(printable, paragraphs)))
    except pygame.error as error:
        raise RpgsimError(f"Can't copy: {error}.") from error
    work.notices.say("copied", "Copied.")


def copy_menu(work: WindowWorkspace, menu: CopyMenu, window: Rect) -> Pane:
    items: list[tuple[str, tuple[str, ...]]] = [("Copy", (menu.pointed,))] if menu.pointed else []
    if menu.paragraphs != (menu.pointed,):
        items.append(("Copy all", menu.paragraphs))
    pane = Pane(work.ui, "popup menu", Rect(menu.at, (130, window.height)))
    pane.border = theme.FAINT
    column = Column(pane, 12)
    for (label, paragraphs), rect in column.rows(items, 30):
        column.row(rect, label, partial(copy_text, work, *paragraphs))
        pane.icon((rect.left + 9, rect.centery), "copy", theme.MUTED)
        pane.text(Rect(rect.left + 28, rect.top, rect.width - 28, rect.height), label)
    column.y -= 6
    column.finish(shrink=True).rect.clamp_ip(window)
    return pane
