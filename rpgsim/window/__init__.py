"""The window: a running map, with panels that explain it. docs/window.md is its manual."""

import rpgsim.draw  # noqa: F401  First, since it hides the banner that pygame prints on import.
from rpgsim.window.app import App
from rpgsim.window.display import open_display, show_error
from rpgsim.window.loop import play
from rpgsim.window.workspace import Workspace
from rpgsim.workspace.playtest import for_a_player

__all__ = ["App", "Workspace", "for_a_player", "open_display", "play", "show_error"]
