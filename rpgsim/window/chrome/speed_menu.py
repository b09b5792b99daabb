"""The popup that sets the player's speed."""

from functools import partial

from pygame import Rect

from rpgsim.draw import theme
from rpgsim.scenario.edits import SetPlayerSpeed
from rpgsim.text import Tone
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.pane import Button, Pane
from rpgsim.window.kit.style import HEADING, QUIET
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace.speed_watch import speed_doubt


def speed_menu(work: WindowWorkspace, above: Rect) -> Pane:
    pane = Pane(work.ui, "popup speed", Rect(above.left + 120, 0, 340, above.bottom))
    pane.border = theme.FAINT
    column, now = Column(pane, 14), work.game.player.move_speed
    column.text("The player's speed", HEADING, gap=6)
    column.segments(*(Button(str(speed), partial(_set, work, speed), chosen=speed == now) for speed in range(1, 7)))
    column.text("As in Change Speed, 4 is normal. It is kept when you restart or jump to another map.", QUIET)
    if change := work.speed_watch.change:
        column.note(Tone.WARNING, speed_doubt(change))
        use = partial(_replay_at, work, change.speed)
        column.buttons(Button(f"Replay at speed {change.speed}", use, primary=True))
    column.finish(shrink=True).rect.bottom = above.bottom - 6
    return pane


def _set(work: WindowWorkspace, speed: int) -> None:
    work.ui.close_popup()
    work.edit(SetPlayerSpeed(speed))


def _replay_at(work: WindowWorkspace, speed: int) -> None:
    work.ui.close_popup()
    work.replay_at_speed(speed)
