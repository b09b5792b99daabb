"""On random maps, the searches agree with plain ones that ask `passable` for every step."""

import heapq
from collections import Counter, deque
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpgsim.data.codes import Priority
from rpgsim.data.records import Page
from rpgsim.game.chase.route_problem import Costs
from rpgsim.game.chase.routing import RouteQuery
from rpgsim.geometry import DIAGONALS, STRAIGHT
from rpgsim.passage.movers import Mover
from rpgsim.search.astar import Search
from rpgsim.search.components import Components
from rpgsim.search.field import follow
from rpgsim.search.flood import Flood
from rpgsim.search.graph import Graph
from tests.support.scenes import scene


@st.composite
def random_scenes(draw):
    """A game, and two free cells."""
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    random = draw(st.randoms(use_true_random=True))
    cells = random.choices("." * 22 + "%%%%##~12489cMS", k=width * height)
    start, goal = random.randrange(len(cells)), random.randrange(len(cells))
    cells[goal], cells[start] = ".", "P"
    drawing = " ".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
    loops = {"loop_x": draw(st.booleans()), "loop_y": draw(st.booleans())}
    game = scene(drawing, **loops, M=Page(priority=Priority.BELOW), S=Page())
    return game, game.map.geometry.position(start), game.map.geometry.position(goal)


def breadth_first(character, start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for direction in STRAIGHT:
            there = character.map.geometry.neighbour(*cell, direction)
            if there not in steps and character.passable(*cell, direction):
                steps[there] = steps[cell] + 1
                queue.append(there)
    return steps


def can_step(character, cell, direction):
    if direction in DIAGONALS:
        return character.diagonal_passable(*cell, *DIAGONALS[direction])
    return character.passable(*cell, direction)


def step_cost(game, there, direction):
    return (14 if direction in DIAGONALS else 10) * (5 if game.map.passage.terrain_tags[there[::-1]] == 3 else 1)


def dijkstra(game, start, directions):
    costs, frontier = {}, [(0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if costs.setdefault(cell, cost) == cost:
            for direction in directions:
                there = game.map.geometry.neighbour(*cell, direction)
                if there not in costs and can_step(game.player, cell, direction):
                    heapq.heappush(frontier, (cost + step_cost(game, there, direction), there))
    return costs


@given(random_scenes(), st.booleans())
def test_a_route_is_walkable_and_as_short_as_breadth_first(drawn, as_event):
    game, start, goal = drawn
    character = game.add_chaser(*start) if as_event else game.player
    route, shortest = character.make_route(start, goal), breadth_first(character, start).get(goal)
    assert (route is None) == (shortest is None)
    if route is not None:
        cell = start
        for command in route.commands[:-1]:
            assert character.passable(*cell, command.code * 2)
            cell = game.map.geometry.neighbour(*cell, command.code * 2)
        assert (cell, len(route.commands) - 1) == (goal, shortest)


@given(random_scenes(), st.booleans(), st.booleans(), st.integers(0, 150))
def test_costs_diagonals_and_budgets_agree_with_dijkstra(drawn, diagonal, use_dijkstra, budget):
    game, start, goal = drawn
    costs = dijkstra(game, start, (*STRAIGHT, *DIAGONALS) if diagonal else STRAIGHT)
    query = RouteQuery.for_mover(game.map, Mover.PLAYER, start, goal)
    options = {"diagonal": diagonal, "costs": Costs(terrain={3: 5})}
    route = query.solve(**options, dijkstra=use_dijkstra)
    assert route.cost == costs.get(goal)
    if route.steps is not None:
        cell, paid = start, 0
        for direction in route.steps:
            assert can_step(game.player, cell, direction)
            cell = game.map.geometry.neighbour(*cell, direction)
            paid += step_cost(game, cell, direction)
        assert (cell, paid) == (goal, route.cost)
    reach = {cell: cost for cell, cost in costs.items() if cost <= budget}
    assert query.reach(budget, **options) == reach
    assert query.solve(**options, budget=budget).cost == reach.get(goal)


@given(random_scenes())
def test_regions_floods_and_a_resumed_search_agree_with_breadth_first(drawn):
    game, start, _ = drawn
    geometry, edges = game.map.geometry, game.map.passage.edges
    walls = {cell for cell in game.map.occupancy.solid if game.map.occupancy.blocks_party(cell)}
    expected = {geometry.index(*cell): steps for cell, steps in breadth_first(game.player, start).items()}
    origin, graph = geometry.index(*start), Graph(geometry, edges)
    regions, flood = Components(geometry, edges, walls), Flood(graph, origin, walls)
    search = Search(graph, origin, 0, bytes(cell not in walls for cell in range(geometry.size)))
    while not flood.finished:
        flood.advance(3)
    assert regions.size(regions.label(origin)) == len(expected)
    for cell in set(range(geometry.size)) - walls:
        assert (regions.label(cell) == regions.label(origin)) == search.settle(cell) == (cell in expected)
        if cell in expected:
            assert search.next_steps(cell) == flood.next_steps(cell)
            assert len(list(follow(search, cell))) == flood.steps[cell] == expected[cell]


@pytest.mark.parametrize("loops", [False, True])
def test_a_flood_with_wide_rings_agrees_with_the_search(loops):
    random = Random(3)
    drawing = " ".join("".join(random.choices("." * 20 + "#28", k=60)) for _ in range(50))
    game_map = scene(drawing, loop_x=loops, loop_y=loops).map
    graph, cells = Graph(game_map.geometry, game_map.passage.edges), range(game_map.geometry.size)
    walls = set(random.sample(cells, 100)) - {1530}
    flood, search = (
        Flood(graph, 1530, walls),
        Search(graph, 1530, None, bytes(cell not in walls for cell in cells)),
    )
    flood.advance(10**6)
    assert list(flood.steps) == [search.cost[cell] // 10 if search.settle(cell) else -1 for cell in cells]
    assert max(Counter(steps for steps in flood.steps if steps >= 0).values()) > 50


@given(random_scenes(), st.randoms(use_true_random=True))
def test_regions_stay_right_as_doors_open_and_close(drawn, random):
    game_map = drawn[0].map
    events, cells = list(game_map.events.values()), range(game_map.geometry.size)
    for _ in range(6):
        for event in random.sample(events, min(len(events), random.randint(1, 2))):
            event.set_through(random.random() < 0.8)
        kept, fresh = (
            game_map.chase.wall_map().components,
            Components(game_map.geometry, game_map.passage.edges, game_map.chase.wall_map().walls),
        )
        pairs = {(kept.label(cell), fresh.label(cell)) for cell in cells}
        assert len(pairs) == len({one for one, _ in pairs}) == len({other for _, other in pairs})
        assert all(kept.size(one) == fresh.size(other) for one, other in pairs)
