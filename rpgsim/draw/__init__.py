"""Tiles, sprites and overlays onto pygame surfaces. Nothing here needs a display."""

import os

# pygame greets on standard output when it is imported, which would corrupt `--json`.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
