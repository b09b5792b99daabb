"""The script's search gives rpgsim's answers. This needs Ruby, but not the engine."""

import json
import subprocess
from random import Random

import pytest

from rpgsim.game.chase.navigator import CROWDED
from rpgsim.search.astar import WALL, Search
from rpgsim.search.field import follow
from rpgsim.search.graph import STRAIGHT_COST, Graph
from tests.oracle.engine_scripts import RUBY, needs_ruby
from tests.script.engine import HERE, SOURCE
from tests.script.random_scenes import random_drawing
from tests.support.scenes import scene

pytestmark = needs_ruby

SEEDS = range(80)


def question_and_passage(seed):
    random = Random(seed)
    width, height, loops = random.randint(1, 14), random.randint(2, 12), random.choices((False, True), k=2)
    passage = scene(random_drawing(random, width, height, "P"), loop_x=loops[0], loop_y=loops[1]).map.passage
    size = width * height
    starts = random.sample(range(size), size)
    return {
        "width": width,
        "height": height,
        "loops": loops,
        "exits": passage.exits.tolist(),
        "goal": random.randrange(size),
        "aim": random.choice((starts[0], starts[0], None)),
        "starts": starts,
        "walls": random.sample(range(size), size // 10),
        "crowded": random.sample(range(size), size // 6),
        "max_cost": random.choice((None, None, 12)),
    }, passage


def pythons_answers(question, passage):
    geometry, goal, max_cost = passage.geometry, question["goal"], question["max_cost"]
    prices = dict.fromkeys(question["crowded"], CROWDED) | dict.fromkeys(question["walls"], WALL) | {goal: 1}
    factors = [prices.get(cell, 1) for cell in range(geometry.size)]
    search = Search(Graph(geometry, passage.edges), goal, None, factors)
    for cell in question["starts"]:
        found = search.settle(cell)
        distance = sum(map(abs, geometry.offset(*geometry.position(cell), *geometry.position(goal))))
        answer = {"apart": distance > 1 and not found}
        if found and (max_cost is None or search.cost[cell] <= max_cost * STRAIGHT_COST):
            answer |= {
                "cost": search.cost[cell] // STRAIGHT_COST,
                "steps": [list(step) for step in search.next_steps(cell).items()],
                "route": [direction for direction, _ in follow(search, cell)],
            }
        yield answer


@pytest.fixture(scope="module")
def rubys_answers(tmp_path_factory):
    script = tmp_path_factory.mktemp("script") / "chase.rb"
    script.write_text(SOURCE)
    questions = json.dumps([question_and_passage(seed)[0] for seed in SEEDS])
    return json.loads(subprocess.check_output([RUBY, HERE / "stand_in.rb", script], input=questions, text=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_costs_ties_routes_and_regions(seed, rubys_answers):
    assert rubys_answers[seed] == list(pythons_answers(*question_and_passage(seed)))
