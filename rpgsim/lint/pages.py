"""The pages that an event may show at some point of a game."""

from dataclasses import dataclass

from rpgsim.data.codes import Priority, Trigger
from rpgsim.data.records import Condition, Event, Page
from rpgsim.geometry import Cell
from rpgsim.lint.effects import Effect, Effects

ALWAYS = Condition()


@dataclass(frozen=True, slots=True)
class PossiblePage:
    event: Event
    number: int
    """Counted from 1, as on the editor's tabs."""
    page: Page
    effects: Effect

    @property
    def cell(self) -> Cell:
        return self.event.x, self.event.y

    @property
    def is_solid(self) -> bool:
        return self.page.priority is Priority.NORMAL and not self.page.through

    @property
    def starts_on_touch(self) -> bool:
        return self.page.trigger in (Trigger.PLAYER_TOUCH, Trigger.EVENT_TOUCH)

    @property
    def starts_by_itself(self) -> bool:
        return self.page.trigger in (Trigger.AUTORUN, Trigger.PARALLEL)

    @property
    def is_usable(self) -> bool:
        """Whether the player can start it. The engine does not start a list that holds only its end."""
        return len(self.page.commands) > 1 and not self.starts_by_itself

    @property
    def may_leave(self) -> bool:
        """Whether it walks off or erases itself."""
        return self.page.moves or Effect.ERASES_EVENT in self.effects

    @property
    def laid_tile(self) -> int | None:
        """The tile that this page adds to the ground, if any."""
        page = self.page
        counts = page.graphic.tile_id and page.priority is Priority.BELOW and not page.through
        return page.graphic.tile_id if counts else None


def possible_pages(event: Event, effects: Effects) -> list[PossiblePage]:
    """All but the pages that a later one always hides, by having no condition or the same one."""
    pages = []
    later: set[Condition] = set()
    for number, page in reversed(list(enumerate(event.pages, 1))):
        if page.condition not in later:
            pages.append(PossiblePage(event, number, page, effects.of(page.commands)))
        if page.condition == ALWAYS:
            break
        later.add(page.condition)
    return pages[::-1]
