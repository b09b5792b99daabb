"""The card that asks for a choice, a number, a key item or a battle's outcome."""

from functools import partial

from pygame import Rect

from rpgsim.analysis.words.question_words import options_of
from rpgsim.draw import theme
from rpgsim.game.question import Battle, KeyItemChoice, NumberInput
from rpgsim.window.cards.card import card, speech
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button, Pane
from rpgsim.window.kit.shapes import Box
from rpgsim.window.kit.style import HEADING, QUIET, SPEECH, TITLE
from rpgsim.window.workspace import WindowWorkspace

_MOST_KEY_CAPS = 9


def question_card(work: WindowWorkspace, area: Rect) -> Pane:
    column, game = card(work.ui, area, "question", theme.ACCENT), work.game
    question = game.questions[0]
    options = options_of(game, question)
    column.text(str(question.source), HEADING, gap=4)
    if question is game.message.prompt and game.message.lines:
        speech(column, game.message.text)
    match question:
        case NumberInput(digits=digits):
            _number(column, work, digits)
        case KeyItemChoice():
            column.text("Select a key item." if len(options) > 1 else "The party has no key item to select.", QUIET)
        case Battle(troop_id=troop_id):
            troop = game.project.troops.get(troop_id or 0)
            foe = f" with '{troop.name}'" if troop and troop.name else ""
            column.text(f"A battle{foe} begins. rpgsim does not fight it: how does it end?", SPEECH)
    for index, (number, text) in enumerate(options.items()):
        with column.indented(6, 6):
            rect = column.take(34, 2)
            column.row(rect, text, partial(work.answer, number), chosen=index == work.option)
            if index < _MOST_KEY_CAPS:
                column.pane.key_cap(rect.left + 2, rect.centery, str(index + 1))
            column.pane.text(Rect(rect.left + 38, rect.top, rect.width - 38, rect.height), text, SPEECH)
    column.y += 4
    return column.finish(shrink=True)


def _number(column: Column, work: WindowWorkspace, digits: int) -> None:
    row, pane = column.take(36), column.pane
    for place, digit in enumerate(f"{work.option:0{digits}}"):
        box = Rect(row.left + 32 * place, row.top, 28, row.height)
        pane.add(Box(box, theme.BACKGROUND, 5, theme.BORDER))
        pane.text(box, digit, TITLE, align=0.5)
    answer = Button("OK", lambda: work.answer(work.option), primary=True)
    pane.button(Rect(row.left + 32 * digits + 8, row.top + 2, 56, 32), answer)
    column.text("Type the number, or change it with Up and Down. Then press Enter.", QUIET)
