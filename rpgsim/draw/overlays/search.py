"""A search, as far as it has got."""

from pygame import Surface

from rpgsim.analysis.search_replay import SearchReplay
from rpgsim.data.records import Map
from rpgsim.draw.overlays.description import Description
from rpgsim.draw.view import View

SEARCH_LEGEND = Description("Search", "The search runs backward, from the goal to the start.", ())


class SearchPainter:
    def paint(self, surface: Surface, view: View, map_record: Map, replay: SearchReplay) -> None: ...
