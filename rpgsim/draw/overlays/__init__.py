"""What is drawn over a map to explain it. No cue rests on colour alone, and looking never changes the game.

Start at `catalogue.py`, which lists the overlays, and `painter.py`, which draws them. `numbered.py` is a short example.
"""

from rpgsim.draw.overlays.catalogue import OVERLAYS
from rpgsim.draw.overlays.description import Description, LegendEntry
from rpgsim.draw.overlays.legend import draw_legend
from rpgsim.draw.overlays.painter import OverlayPainter

__all__ = ["OVERLAYS", "Description", "LegendEntry", "OverlayPainter", "draw_legend"]
