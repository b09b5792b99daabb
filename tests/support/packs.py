"""The pack scenes. Both the Python tests and the comparison with the Ruby script play them."""

from rpgsim.data.codes import Move, MoveType
from rpgsim.data.records import Page
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import scene, walker

LEFT, RIGHT = Move.MOVE_LEFT, Move.MOVE_RIGHT


def surround(seed=0):
    return scene(
        """
        ...........
        ...........
        CCCC....P..
        ...........
        ...........
        """,
        Scenario(seed=seed, frames=400),
    )


def pincer(seed=0):
    # For the second chaser the way over the top is 8 steps, and the way below is 14.
    return scene(
        """
        .C.....
        C#####P
        .#####.
        .#####.
        .#####.
        .......
        """,
        Scenario(seed=seed, frames=400),
    )


def wanderer(seed=0, frequency=5):
    return scene(
        """
        ...######...
        C....W.....P
        ...######...
        """,
        Scenario(seed=seed, frames=3000),
        W=Page(move_type=MoveType.RANDOM, move_frequency=frequency),
    )


def oncoming(seed=0):
    return scene(
        """
        ...######...
        C.......W..P
        ...######...
        """,
        Scenario(seed=seed, frames=3000),
        W=walker(*[LEFT] * 7, repeat=False),
    )


def guard(seed=0):
    return scene(
        """
        C...G.....P
        .#########.
        .#########.
        .#########.
        .#########.
        .#########.
        .#########.
        ...........
        """,
        Scenario(seed=seed, frames=1200),
        G=walker(*[RIGHT] * 4, *[LEFT] * 4),
    )


def followers(seed=0):
    return scene(
        """
        ##########
        C.....P...
        ##########
        """,
        Scenario(seed=seed, frames=600, input="R32"),
        party=(1, 2, 3),
    )


def crowd(seed=0):
    return scene(
        """
        CC...#....CC
        CC.#.#.##.CC
        ...#...#....
        .###.P.#.##.
        .....#......
        CW.#.#.#.#WC
        """,
        Scenario(seed=seed, frames=900, input=".200 U16 R16 D48 .200 r40 u16"),
        party=(1, 2),
        W=Page(move_type=MoveType.RANDOM),
    )


PACKS = (surround, pincer, wanderer, oncoming, guard, followers, crowd)
