"""The one message that can be open at a time."""

from collections.abc import Iterable

from rpgsim.game.question import Question
from rpgsim.game.source import Source


class MessageBox:
    """The open message: its text, its prompt, and how long it has been there. `World` decides when it closes."""

    __slots__ = ("age", "busy", "closing", "lines", "prompt", "reply", "scrolls", "showing", "source")

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.source: Source | None = None
        self.lines: tuple[str, ...] = ()
        self.prompt: Question | None = None
        self.scrolls = False
        """Whether it is Show Scrolling Text."""
        self.busy = False
        """Whether a message is open. It holds the player, transfers, and every list that has yet to begin."""
        self.showing = False
        """Whether its window has appeared: from the frame after it opens, and never for scrolling text."""
        self.age = 0
        self.closing = False
        """Whether a reader has closed it, as of the next frame."""
        self.reply: int | None = None
        """That reader's answer to the prompt."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def add(self, source: Source, lines: Iterable[str] = (), prompt: Question | None = None) -> None:
        """Open the message, or add to an open one, which keeps its age. With no line and no prompt nothing opens."""
        self.lines += tuple(lines)
        self.prompt = prompt or self.prompt
        self.busy = bool(self.lines or self.prompt)
        if self.busy and self.source is None:
            self.source = source
