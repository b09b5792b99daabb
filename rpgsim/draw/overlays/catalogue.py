"""Every overlay by name, in the order of menus and legends."""

from collections.abc import Mapping

from rpgsim.draw.overlays.awake import AWAKE
from rpgsim.draw.overlays.description import Description
from rpgsim.draw.overlays.edges import EDGES
from rpgsim.draw.overlays.events import EVENTS
from rpgsim.draw.overlays.flags import FLAGS
from rpgsim.draw.overlays.numbered import REGIONS, TERRAIN
from rpgsim.draw.overlays.race import RACE
from rpgsim.draw.overlays.reach import REACH, SAFE
from rpgsim.draw.overlays.routes import ROUTES
from rpgsim.draw.overlays.sight import SIGHT

OVERLAYS: Mapping[str, Description] = {
    "routes": ROUTES,
    "edges": EDGES,
    "reach": REACH,
    "safe": SAFE,
    "events": EVENTS,
    "regions": REGIONS,
    "terrain": TERRAIN,
    "flags": FLAGS,
    "awake": AWAKE,
    "sight": SIGHT,
    "race": RACE,
}
