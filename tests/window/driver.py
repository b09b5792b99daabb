"""Using the window as a person would, through posted events and the words on screen."""

import time

import pygame
from pygame.event import Event, post

from rpgsim.window import App, WindowWorkspace, open_display
from rpgsim.window.kit.shapes import Text, to_pixels

PATIENCE = 60
"""Seconds. Only a failing test waits this long."""


def wait_for(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


class Driver:
    def __init__(self, project, scenario, *, size=(1280, 800), scale=1.0, **options):
        open_display(size)
        pygame.event.clear()
        self.work = WindowWorkspace(project, scenario, **options)
        self.app = App(self.work, scale)
        self.app.step(0)

    @property
    def game(self):
        return self.work.game

    def close(self):
        self.work.close()

    def run(self, ticks=1):
        """Time passes, with one picture at its end."""
        self.app.step(ticks)

    def send(self, kind, **fields):
        post(Event(kind, fields))
        self.run(0)

    def down(self, key, mod=0):
        self.send(pygame.KEYDOWN, key=key, mod=mod)

    def up(self, key):
        self.send(pygame.KEYUP, key=key, mod=0)

    def tap(self, key, mod=0):
        post(Event(pygame.KEYDOWN, key=key, mod=mod))
        self.up(key)

    def walk(self, *keys):
        for key in keys:
            self.tap(key)
            self.run(17)

    def type(self, text):
        for character in text:
            post(Event(pygame.KEYDOWN, key=ord(character.lower()), mod=0))
            post(Event(pygame.TEXTINPUT, text=character))
            self.up(ord(character.lower()))

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.run(0)

    def point(self, pixel):
        self.send(pygame.MOUSEMOTION, pos=pixel)

    def wheel(self, pixel, notches):
        self.point(pixel)
        self.send(pygame.MOUSEWHEEL, y=notches)

    def click_at(self, pixel, button=pygame.BUTTON_LEFT):
        post(Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button))
        self.send(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def drag(self, start, end):
        post(Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
        post(Event(pygame.MOUSEMOTION, pos=end))
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)

    def pixel_of(self, x, y):
        """Of a map point: a cell's centre is at `x + 0.5, y + 0.5`."""
        view, area = self.app.map_view.view, self.app.map_view.area
        left, top = view.to_px(x, y)
        return area.left + left, area.top + top

    def click_cell(self, x, y, button=pygame.BUTTON_LEFT):
        self.click_at(self.pixel_of(x + 0.5, y + 0.5), button)

    def use_menu(self, x, y, label):
        self.click_cell(x, y, pygame.BUTTON_RIGHT)
        self.click(label)

    def find(self, label):
        """The pixels of the topmost control in sight that has this label, or else one that holds it."""
        placed = [
            (target.label, visible)
            for pane in reversed(self.app.screen.panes)
            for target in pane.targets
            if (visible := target.rect.move(pane.rect.topleft).clip(pane.rect))
        ]
        found = [rect for name, rect in placed if name == label] or [rect for name, rect in placed if label in name]
        assert found, f"no '{label}' among {[name for name, _ in placed]}"
        return to_pixels(found[0], self.work.ui.scale)

    def click(self, label):
        self.click_at(self.find(label).center)

    def pane(self, name):
        return next(pane for pane in self.app.screen.panes if pane.name == name)

    def words(self, name=""):
        """All the text in the panes whose names begin so."""
        panes = (pane for pane in self.app.screen.panes if pane.name.startswith(name))
        return " ".join(shape.text for pane in panes for shape in pane.shapes if isinstance(shape, Text))

    def wait_for_words(self, words, name=""):
        wait_for(lambda: self.run(6) or words in self.words(name), f"'{words}'")

    def wait_until_watching(self):
        self.run(1)
        wait_for(self.work.watcher.watching.is_set, "the watch to begin")
