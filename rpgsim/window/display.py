"""Opening the window itself, and what differs between systems."""

import os
import sys
from contextlib import suppress

import pygame

from rpgsim.errors import RpgsimError
from rpgsim.window.kit.icons import app_icon

USUAL_SIZE = (1280, 800)
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_NO_DISPLAY = (
    "Can't open a window: there is no display. These commands work without one: "
    "info, why, route, grid, render, simulate, compare, check and export-script."
)


def start_display() -> None:
    """Connect to the desktop. Sound is never started, so a machine without it is no trouble."""
    # Without these, Windows stretches and blurs the window, and the click that focuses it is lost.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "system")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    # Left to search for itself, SDL would print its libraries' complaints before our message.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise RpgsimError(_NO_DISPLAY)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise RpgsimError(_NO_DISPLAY) from error
    # With no desktop, SDL silently falls back to a window that nobody can see.
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise RpgsimError(_NO_DISPLAY)
    if pygame.display.get_driver() == "x11":
        # SDL would pass each finished picture through OpenGL, which is very slow without a graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


def open_display(size: tuple[int, int] | None = None) -> pygame.Surface:
    """Open the window, by default as large as suits the desktop."""
    start_display()
    pygame.display.set_icon(app_icon())
    try:
        surface = pygame.display.set_mode(size or _size_for_desktop(), pygame.RESIZABLE)
    except pygame.error as error:
        raise RpgsimError(f"Can't open a window: {error}.") from error
    # An input method would swallow Z and Space, so it is on only while a field has the keyboard.
    pygame.key.stop_text_input()
    return surface


def desktop_scale() -> float:
    """How much larger than usual the user wants text: 1.5 for Windows' "150%"."""
    with suppress(KeyError, ValueError):
        if 0.5 <= (chosen := float(os.environ["RPGSIM_SCALE"])) <= 4:
            return chosen
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError):  # Windows before 10 lacks the function.
            return max(int(ctypes.windll.user32.GetDpiForSystem()) / 96, 1.0)
    return 1.0


def show_error(message: str) -> None:
    """A message box, for when there is no console to print on."""
    try:
        pygame.display.message_box("rpgsim", message, message_type="error")
    except pygame.error:
        if sys.stderr is not None:
            print(f"rpgsim: {message}", file=sys.stderr)


def _size_for_desktop() -> tuple[int, int]:
    scale = desktop_scale()
    width, height = (round(side * scale) for side in USUAL_SIZE)
    if pygame.display.get_driver() in _UNSEEN_DRIVERS:
        return width, height
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    # The title bar and the task bar need their share.
    return min(width, desktop_width), min(height, round(desktop_height * 0.88))
