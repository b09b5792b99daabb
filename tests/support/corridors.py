"""Seeded scenes in which the player has an errand, and chasers that end nothing can get in the way."""

from dataclasses import replace
from random import Random

from rpgsim.data.codes import Code, Move, MoveType, Trigger
from rpgsim.data.records import Condition, Page
from rpgsim.geometry import DELTA, STRAIGHT
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import commands, route, scene, walker

DONE = 1
"""The switch that a scene's cutscene turns on at its end."""
_TALK = commands((Code.SHOW_TEXT, "", 0, 0, 2), (401, "Woof"))
_KEYS = dict(zip(STRAIGHT, "DLRU", strict=True))


def corridor_scene(seed, chase="astar"):
    return corridor_errand(seed, chase)[0]


def corridor_errand(seed, chase="astar"):
    """A game, and the cell that its player wants to reach; or `None` for that if a cutscene has to end."""
    random = Random(seed)
    floor = _dig(random)
    player, actor, *others = random.sample(sorted(floor), 2 + random.randint(1, 5))
    letters = {player: "P"} | dict(zip(others, "FGHIJ", strict=False))
    pages = {letter: _follower(random) for letter in "FGHIJ"}
    goal, delay, keys = random.choice(sorted(floor - {player})), random.choice((1, 60, 300)), ""
    kind = random.choice(("walk", "walk", "player's route", "actor's route"))
    if kind == "walk":
        steps = _steps(floor, player, goal)
        keys = f".{delay} " + " ".join(f"{_KEYS[step]}{random.choice((16, 16, 70))}" for step in steps)
    else:
        who = player if kind == "player's route" else actor
        letters[who] = "P" if who == player else "A"
        moves = _cut_corners(random, _steps(floor, who, goal))
        number = -1 if who == player else 2 + sum(cell[::-1] < who[::-1] for cell in others)
        script = ((Code.WAIT, delay), (Code.SET_MOVE_ROUTE, number, route(*moves, wait=True)))
        ending = (Code.CONTROL_SWITCHES, DONE, DONE, 0)
        cutscene = Page(trigger=Trigger.AUTORUN, through=True, commands=commands(*script, ending))
        letters[0, 0], pages["Z"], pages["A"] = "Z", (cutscene, Page(Condition(switches=(DONE,)), through=True)), Page()
    rows = ("".join(letters.get((x, y), "." if (x, y) in floor else "#") for x in range(13)) for y in range(9))
    scenario = Scenario(seed=seed, frames=900, input=keys, chase=chase, text_frames=random.choice((5, 60)))
    game = scene(" ".join(rows), scenario, party=(1, 2, 3)[: random.randint(1, 3)], **pages)
    return game, goal if kind == "walk" else None


def next_step(game, goal):
    """The direction in which a player walks to the goal, whoever is in the way."""
    edges = game.map.passage.edges
    floor = {(x, y) for y, row in enumerate(edges) for x, sides in enumerate(row) if sides}
    return _steps(floor, game.player.position, goal)[0]


def _dig(random):
    """Corridors with bends, forks and dead ends, and perhaps a room."""
    x, y = 6, 4
    floor = {(x + dx, y + dy) for dx in range(3) for dy in range(3)} if random.random() < 0.6 else {(x, y)}
    while len(floor) < 24:
        (x, y), (dx, dy) = random.choice(sorted(floor)), DELTA[random.choice(STRAIGHT)]
        for _ in range(random.randint(2, 6)):
            x, y = min(max(x + dx, 1), 11), min(max(y + dy, 1), 7)
            floor.add((x, y))
    return floor


def _steps(floor, start, goal):
    routes, queue = {start: []}, [start]
    for x, y in queue:
        for direction in STRAIGHT:
            there = x + DELTA[direction][0], y + DELTA[direction][1]
            if there in floor and there not in routes:
                routes[there] = [*routes[x, y], direction]
                queue.append(there)
    return routes[goal]


def _cut_corners(random, steps):
    """Route commands for the steps. Some pairs become one diagonal."""
    diagonals = {(2, 4): 5, (2, 6): 6, (4, 8): 7, (6, 8): 8}
    moves = []
    while steps:
        diagonal = diagonals.get(tuple(sorted(steps[:2]))) if random.random() < 0.4 else None
        moves.append(diagonal or steps[0] // 2)
        steps = steps[2 if diagonal else 1 :]
    return moves


def _follower(random):
    page = random.choice(
        (
            Page(move_type=MoveType.APPROACH),
            walker(Move.MOVE_TOWARD_PLAYER, skippable=random.random() < 0.5),
            walker(Move.MOVE_TOWARD_PLAYER, (Move.WAIT, 200), skippable=True),
        )
    )
    return replace(
        page,
        trigger=random.choice((Trigger.ACTION, Trigger.PLAYER_TOUCH, Trigger.EVENT_TOUCH)),
        commands=random.choice((_TALK, commands((Code.COMMENT, "")), commands())),
        move_speed=random.randint(2, 5),
        move_frequency=random.choice((1, 3, 5, 5)),
    )
