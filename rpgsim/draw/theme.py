"""The product's one palette."""

from rpgsim.draw.pictures import Colour

# The interface round the map, from far to near.
BACKGROUND: Colour = (24, 26, 32)
PANEL: Colour = (33, 36, 44)
RAISED: Colour = (46, 50, 61)
HOVER: Colour = (60, 66, 80)
BORDER: Colour = (70, 76, 92)

TEXT: Colour = (233, 236, 242)
MUTED: Colour = (160, 168, 184)
FAINT: Colour = (112, 120, 138)
ACCENT: Colour = (255, 200, 64)
ON_ACCENT: Colour = (30, 24, 8)

INK: Colour = (12, 13, 18)
"""The outline that sets a mark off from any tile."""
WHITE: Colour = (255, 255, 255)

# Hues after Okabe and Ito's colour-blind-safe set, lightened to carry on dark ground.
ORANGE: Colour = (255, 166, 38)
SKY: Colour = (96, 194, 255)
GREEN: Colour = (32, 214, 160)
YELLOW: Colour = (246, 234, 84)
BLUE: Colour = (58, 126, 240)
VERMILION: Colour = (255, 92, 56)
PINK: Colour = (240, 142, 204)
HUES = (ORANGE, SKY, GREEN, YELLOW, PINK)
"""For telling numbered areas apart. An outline in vermilion would pass for a closed edge."""

GOOD, WARNING, BAD = GREEN, ORANGE, VERMILION
ROUTE, CLOSED, REACH, SAFE = ACCENT, VERMILION, SKY, GREEN
PLAYER, CHASER = SKY, VERMILION

# A search's cells.
CLOSED_CARD: Colour = (18, 44, 104)
OPEN_CARD: Colour = (6, 70, 54)
OPEN_RIM: Colour = (96, 245, 190)
