"""Pages with the chase script's tags."""

from dataclasses import replace

from rpgsim.data.codes import Code, Move, Trigger
from rpgsim.data.records import Graphic, Page
from rpgsim.geometry import RIGHT
from tests.support.scenes import commands, walker

YARD = """
    G.....P..
    .........
    .........
    #########
    .........
"""
PATROL = walker(
    Move.MOVE_RIGHT, Move.MOVE_RIGHT, Move.MOVE_DOWN, (Move.WAIT, 20), Move.MOVE_LEFT, Move.MOVE_LEFT, Move.MOVE_UP
)


def tagged(text, page=None):
    """The page, with a Comment at the top."""
    page = page or Page()
    return replace(page, commands=commands((Code.COMMENT, text))[:-1] + page.commands)


def guard(text, direction=RIGHT, trigger=Trigger.EVENT_TOUCH, **fields):
    """A Fixed page whose touch starts it."""
    return tagged(text, Page(graphic=Graphic(direction=direction), trigger=trigger, **fields))
