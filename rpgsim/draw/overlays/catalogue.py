"""Every overlay by name, in the order of menus and legends."""

from rpgsim.draw.overlays.description import Description, LegendEntry
from rpgsim.draw.pictures import blank

_NAMES = ("routes", "edges", "reach", "safe", "events", "regions", "terrain", "flags", "awake")
OVERLAYS = {
    name: Description(name.title(), name, (LegendEntry(name, lambda size: blank((size, size))),))
    for name in _NAMES
}
