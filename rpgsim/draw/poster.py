"""A still picture of a whole map, with its overlays and their legend."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from pygame import Surface

from rpgsim.draw.art import Art
from rpgsim.draw.overlays import OverlayPainter, draw_legend, route_line
from rpgsim.draw.overlays.first_routes import first_routes
from rpgsim.draw.overlays.marks import draw_player_marker
from rpgsim.draw.painter import MAX_SCALE, render_map, whole_map_view
from rpgsim.errors import RpgsimError
from rpgsim.game.game import Game
from rpgsim.game.scenario import Scenario
from rpgsim.passage.grids import Mover

_NEED_THE_PLAYER = frozenset(("routes", "reach", "safe", "awake"))
_LEAST_LEGEND_WIDTH = 320


@dataclass(frozen=True)
class Poster:
    art: Art
    overlays: Collection[str] = ()
    mover: Mover = Mover.PLAYER
    scale: float = 1
    tiles_only: bool = False
    """No parallax, no characters and no legend."""
    notes: list[str] = field(default_factory=list)
    """A line for each map so far on which `routes` had nothing to show."""

    def __post_init__(self) -> None:
        if not 0 < self.scale <= MAX_SCALE:
            raise RpgsimError(f"--scale must be above 0 and at most {MAX_SCALE}, not {self.scale:g}.")

    def draw(self, scenario: Scenario) -> list[Surface]:
        """The scenario's map before its first frame, and the legend that goes under it, if any."""
        project = self.art.project
        needs_player = not _NEED_THE_PLAYER.isdisjoint(self.overlays)
        has_player = needs_player or scenario.player is not None or scenario.map == project.system.start_map_id
        # For a player who is not drawn any cell will do, and finding the entrance could mean reading every map.
        game = Game(project, scenario if has_player else replace(scenario, player=(0, 0)))
        data, party = game.map.data, (game.player, *game.player.followers)
        sprites = [sprite for sprite in game.sprites() if has_player or sprite not in party]
        picture = render_map(
            self.art, data, game.map.tileset, scale=self.scale, tiles_only=self.tiles_only, sprites=sprites
        )
        if not self.overlays:
            return [picture]

        view = whole_map_view(data, self.scale)
        OverlayPainter().paint(picture, view, game, self.overlays, self.mover)
        if "routes" in self.overlays:
            routes = [route_line.cut_into_pieces(data, cells) for _, cells in first_routes(game)]
            route_line.draw_pieces(picture, view, data, route_line.merged(routes))
            if not routes:
                self.notes.append(_why_no_routes(game))
        if self.tiles_only:
            return [picture]
        if needs_player:
            draw_player_marker(picture, view, game)
        return [picture, draw_legend(self.overlays, self.mover, max(picture.width, _LEAST_LEGEND_WIDTH))]


def _why_no_routes(game: Game) -> str:
    events = game.map.events.values()
    if any(event.chases for event in events):
        return f"No chaser has a route to the player at {game.player.x},{game.player.y}."
    if any(event.data.is_chaser for event in events):
        return "No chaser's page is active yet. Wake one with --switch, --variable or --self-switch."
    return "This map has no chaser, so there are no routes. Add one with --chaser X,Y."
