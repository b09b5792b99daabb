"""Short messages from the tool itself, shown over the map."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rpgsim.errors import RpgsimError
from rpgsim.text import Tone

_MOST_SHOWN = 3


@dataclass(slots=True)
class Notice:
    """One message, and how long it still shows."""

    text: str
    tone: Tone
    offer: tuple[str, Callable[[], object]] | None
    """A button's label and what it does."""
    ticks_left: int | None


class Notices:
    """The messages on show."""

    def __init__(self) -> None:
        self.shown: dict[str, Notice] = {}
        """By topic. A new notice replaces the last on its topic, so none can flood the screen."""

    def say(
        self,
        topic: str,
        text: str,
        tone: Tone = Tone.INFO,
        offer: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """An error stays until it is dismissed. The rest stay for as long as they take to read."""
        ticks = None if tone is Tone.ERROR else 120 + 3 * len(text) + (240 if offer else 0)
        self.shown[topic] = Notice(text, tone, offer, ticks)
        if len(self.shown) > _MOST_SHOWN:
            self.dismiss(min(self.shown, key=lambda each: self.shown[each].tone is Tone.ERROR))

    def dismiss(self, topic: str) -> None:
        self.shown.pop(topic, None)

    def tick(self) -> None:
        for topic, notice in list(self.shown.items()):
            if notice.ticks_left is not None:
                notice.ticks_left -= 1
                if notice.ticks_left <= 0:
                    self.dismiss(topic)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except RpgsimError as error:
            self.say("error", str(error), Tone.ERROR)
