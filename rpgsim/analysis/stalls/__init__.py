"""Noticing that a game waits for something that will not come. Start at `find_stalls`.

A stall is a claim, so it is made in three steps. `signs` sees, cheaply, what has been held up for a while.
`foresight` plays on in a clone, and drops the signs that pass by themselves or at the press of a key.
`doubts` asks what the rest owe to rpgsim and not to the game, by playing the run's `variations`.
"""

from rpgsim.analysis.stalls.doubts import explain
from rpgsim.analysis.stalls.foresight import confirm, finish
from rpgsim.analysis.stalls.signs import stall_signs
from rpgsim.analysis.stalls.stall import Alternative, Doubt, Ground, Stall
from rpgsim.game.game import Game

__all__ = ["Alternative", "Doubt", "Ground", "Stall", "find_stalls"]


def find_stalls(game: Game) -> list[Stall]:
    """What is stuck as of this frame, and will stay so. Whatever holds the player comes first.

    It is quick while nothing is held up. Otherwise it plays thousands of frames on copies, and may read every map.
    """
    signs = stall_signs(game)
    return explain(game, finish(confirm(game.clone(), signs))) if signs else []
