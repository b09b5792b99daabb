"""One line of text being typed."""

from collections.abc import Callable
from contextlib import suppress

import pygame

_LONGEST = 1_000


class TextField:
    """The text, caret and selection of a field. `Pane.field` shows it."""

    def __init__(self, text: str = "", on_enter: Callable[[], object] | None = None) -> None:
        self.on_enter = on_enter
        self.composing = ""
        """What an input method has not yet committed."""
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)
        self.selected = False
        """Whether all of it is selected, so that typing replaces it."""

    def select_all(self) -> None:
        self.caret, self.selected, self.composing = len(self.text), bool(self.text), ""

    def type(self, text: str) -> None:
        self._replace(self.caret, self.caret, "".join(text.splitlines())[: _LONGEST - len(self.text)])
        self.composing = ""

    def press(self, key: int, *, control: bool) -> None:
        if self.composing:
            return
        if key == pygame.K_BACKSPACE:
            self._replace(0 if control else max(self.caret - 1, 0), self.caret, "")
        elif key == pygame.K_DELETE:
            self._replace(self.caret, self.caret + 1, "")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._move_to(self.caret + (1 if key == pygame.K_RIGHT else -1))
        elif key in (pygame.K_HOME, pygame.K_END):
            self._move_to(0 if key == pygame.K_HOME else len(self.text))
        elif control and key == pygame.K_a:
            self.select_all()
        elif control and key in (pygame.K_c, pygame.K_x) and self.selected:
            with suppress(pygame.error):
                pygame.scrap.put_text(self.text)
                if key == pygame.K_x:
                    self.set("")
        elif control and key == pygame.K_v:
            with suppress(pygame.error):
                self.type(pygame.scrap.get_text())

    def _move_to(self, caret: int) -> None:
        self.caret, self.selected = max(0, min(caret, len(self.text))), False

    def _replace(self, start: int, stop: int, text: str) -> None:
        if self.selected:
            start, stop = 0, len(self.text)
        self.text = self.text[:start] + text + self.text[stop:]
        self._move_to(start + len(text))
