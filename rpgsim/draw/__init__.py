"""Tiles, sprites and overlays onto pygame surfaces. Nothing here needs a display.

Start at `map/painter.py`, which draws a game through a `View`. `overlays` draws on top, and `export` makes files.
"""

import os

# pygame greets on standard output when it is imported, which would corrupt `--json`.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
