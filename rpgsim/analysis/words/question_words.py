"""The answers that a question offers, in words."""

from rpgsim.game.question import CANCELLED, ESCAPED, LOST, WON, Battle, Choices, KeyItemChoice, Question
from rpgsim.game.world import World

_CANCEL_HAS_A_BRANCH = 5


def options_of(game: World, question: Question) -> dict[int, str]:
    """The label of each answer that can be given. Input Number has no list."""
    options: dict[int, str] = {}
    match question:
        case Choices():
            options |= enumerate(question.texts)
            if question.on_cancel == _CANCEL_HAS_A_BRANCH:
                options[max(CANCELLED, len(options))] = "(Cancel)"
        case KeyItemChoice():
            held = (
                item
                for item, number in sorted(game.state.items.items())
                if number > 0 and item in game.project.key_items
            )
            options |= {item: game.project.item_names.get(item) or f"Item {item}" for item in held}
            options[0] = "(Cancel)"
        case Battle():
            options[WON] = "Win the battle"
            if question.can_escape:
                options[ESCAPED] = "Escape"
            options[LOST] = "Lose" if question.can_lose else "Lose (game over)"
    return options
