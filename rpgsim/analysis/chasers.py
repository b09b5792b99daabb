"""A map's chasers, and how to wake the ones that sleep behind a page condition."""

from dataclasses import dataclass, replace

from rpgsim.analysis.conditions import Requirement, requirements
from rpgsim.game.characters.event import GameEvent
from rpgsim.game.game import Game
from rpgsim.scenario.edits import Edit, SetVariable


@dataclass(frozen=True, slots=True)
class Chaser:
    event: GameEvent
    page_number: int
    """The page that chases."""
    awake: bool
    needs: str
    """What would wake it, or why nothing can. Empty if it is awake."""
    wake: tuple[Edit, ...] = ()
    """The edits that wake it. Empty if it is awake or cannot be woken."""


def list_chasers(game: Game) -> list[Chaser]:
    return [describe_chaser(event) for _, event in sorted(game.map.events.items()) if event.is_chaser]


def describe_chaser(event: GameEvent) -> Chaser:
    if event.chases:
        return Chaser(event, event.page_number or 0, awake=True, needs="")
    numbers = [number for number, page in enumerate(event.data.pages, 1) if page.chases]
    if event.erased:
        return Chaser(event, numbers[0], awake=False, needs="It is erased until the map is loaded again.")
    plans = [_plan(event, number) for number in numbers]
    return min(plans, key=lambda plan: (not plan.wake, len(plan.wake)))


def _plan(event: GameEvent, number: int) -> Chaser:
    """Meet this page's conditions, and break one condition of each later page that would then hide it."""
    pages = event.data.pages
    own = requirements(event, pages[number - 1].condition)
    steps = {need.meet: need.text for need in own if not need.met}
    for later_number, later in enumerate(pages[number:], number + 1):
        needs = requirements(event, later.condition)
        if not all(_holds_after(need, list(steps)) for need in needs):
            continue
        breakable = next((need for need in reversed(needs) if not _implied(need, own)), None)
        if breakable is None:
            hidden = f"Page {number} can never be active: page {later_number} holds whenever it does, and comes later."
            return Chaser(event, number, awake=False, needs=hidden)
        steps[breakable.undo] = f"it is no longer true that {breakable.text}"
    needs_text = f"Wakes when {' and '.join(steps.values())}." if steps else "Wakes at the next refresh."
    return Chaser(event, number, awake=False, needs=needs_text, wake=tuple(steps))


def _holds_after(need: Requirement, edits: list[Edit]) -> bool:
    for edit in reversed(edits):
        if isinstance(edit, SetVariable) and isinstance(need.meet, SetVariable) and edit.id == need.meet.id:
            return edit.value >= need.meet.value
        if edit in (need.meet, need.undo):
            return edit == need.meet
    return need.met


def _implied(need: Requirement, own: list[Requirement]) -> bool:
    """Whether meeting `own` with the least values meets this too."""
    return _holds_after(replace(need, met=False), [each.meet for each in own])
