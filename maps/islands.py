"""Map 6: no route, on a map large enough for a careless search to freeze the game."""

import numpy as np
from numpy.typing import NDArray

from .cast import CRAB
from .drawing import Drawing
from .events import pack
from .scene import Scene

_SIDE = 100
_MARKS = {(45, 50): "@", (44, 48): "?", (42, 52): "<", (44, 52): ">", (54, 50): "1"}


def _hills(random: np.random.RandomState, wavelength: float) -> NDArray[np.float64]:
    """Smooth noise of about -1 to 1: a sum of waves that run every way."""
    y, x = np.indices((_SIDE, _SIDE)) * 2 * np.pi / wavelength
    waves = [np.sin(x * np.cos(a) + y * np.sin(a) + phase) for a, phase in random.uniform(0, 2 * np.pi, (9, 2))]
    hills: NDArray[np.float64] = np.sum(waves, axis=0) / 4
    return hills


def _draw() -> Drawing:
    random = np.random.RandomState(3)
    y, x = np.indices((_SIDE, _SIDE))
    # The land is calm round the entrance, so that the strait and the marks stay as they are planned.
    wildness = np.clip((np.hypot(x - 48, y - 50) - 5) / 12, 0, 1)
    from_centre = np.minimum(np.hypot(x - 26, (y - 46) / 1.6), np.hypot(x - 73, (y - 54) / 1.6))
    inland = 21.6 - from_centre + wildness * (2.4 * _hills(random, 26) + 0.7 * _hills(random, 9))
    inland[abs(x - 49.5) < 2] = np.minimum(inland, 0)[abs(x - 49.5) < 2]
    woods, peaks = (wildness * _hills(random, wavelength) for wavelength in (14, 22))
    grounds = np.select(
        [inland < -4, inland <= 0, inland < 2.4, (inland > 8) & (peaks > 0.4), (inland > 4) & (woods > 0.3)],
        list("=-sAF"),
        "g",
    )
    things = np.full(grounds.shape, " ")
    # Trees are two cells tall, so they keep to every second row.
    planted = (random.rand(_SIDE, _SIDE) < 0.1) & (y % 2 == 1) & (np.hypot(x - 43, y - 50) > 3.5)
    things[planted & (grounds == "s") & (inland > 1)] = "L"
    things[planted & (grounds == "g") & (inland > 4)] = "P"
    things[(random.rand(_SIDE, _SIDE) < 0.03) & (grounds == "-") & (inland < -1.5) & (inland > -3)] = "K"
    for (mark_x, mark_y), mark in _MARKS.items():
        things[mark_y, mark_x] = mark
    return Drawing("\n".join("".join(row) for row in np.char.add(grounds, things)))


DRAWING = _draw()

SCENE = Scene(
    6,
    "Two Islands",
    DRAWING,
    sign=[
        "No route joins these islands, so the crab can only pace its beach, just as in the stock engine.",
        "rpgsim knows that without searching 10,000 cells. Hold Ctrl to walk over the water, and the chase is on.",
    ],
    events=pack(DRAWING, {"Crab": CRAB}),
)
