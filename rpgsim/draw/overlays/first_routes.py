"""The routes of a game that has not run, in which no chaser has made a plan yet."""

from collections.abc import Iterator
from functools import cache

from rpgsim.game.characters.event import GameEvent
from rpgsim.game.chase.navigator import CROWDED
from rpgsim.game.game import Game
from rpgsim.geometry import OFF_MAP
from rpgsim.passage.movers import Gait
from rpgsim.search.astar import Search
from rpgsim.search.field import follow
from rpgsim.search.graph import STRAIGHT_COST


def first_routes(game: Game) -> Iterator[tuple[GameEvent, list[int]]]:
    """Each chaser that has a route as things stand, near the screen or not, with its cells from its own on."""
    game_map, goal = game.map, game.player.index

    # These are not the game's own searches, which would remember having been asked.
    @cache
    def search(under_blockers: int, party_blocks: bool, gait: Gait) -> Search:
        factors = game_map.chase.cell_factors(goal, under_blockers=under_blockers, party_blocks=party_blocks, gait=gait)
        return Search(game_map.chase.wall_map(gait).graph, goal, None, factors)

    for event in game_map.events.values():
        if not (event.chases and event.pursuit.applies) or OFF_MAP in (event.index, goal):
            continue
        give_up = event.pursuit.give_up
        if give_up is not None and not search(1, False, event.gait).settle(
            event.index, max_cost=give_up * STRAIGHT_COST
        ):
            continue
        field = search(CROWDED, event.party_blocks, event.gait)
        if field.settle(event.index):
            yield event, [event.index, *(cell for _, cell in follow(field, event.index))]
