"""What is in one character's way right now, the party included."""

from collections.abc import Iterable
from dataclasses import dataclass

from rpgsim.analysis.why import explain_step
from rpgsim.game.characters.character import GameCharacter
from rpgsim.geometry import Cell


@dataclass(frozen=True, slots=True)
class Blocker:
    name: str
    cell: Cell
    """The cell that the step would have entered."""


def what_blocks(character: GameCharacter, direction: int) -> Blocker | None:
    if character.passable(character.x, character.y, direction):
        return None
    game = character.game
    there = game.map.geometry.neighbour(character.x, character.y, direction)
    answer = explain_step(game, character.position, direction, character.mover)
    if not answer.passable:
        return Blocker(answer.causes[0].culprit, there)
    return Blocker("the player" if there == game.player.position else "a follower", there)


def first_blocker(character: GameCharacter, directions: Iterable[int]) -> Blocker | None:
    return next(filter(None, (what_blocks(character, direction) for direction in directions)), None)
