"""chaser-cannot-catch: an enemy that reaches the player and then does nothing."""

from collections.abc import Iterator

from rpgsim.data.codes import Move, MoveType
from rpgsim.data.records import Page
from rpgsim.game.chase.touches import how_to_mend_dud, why_touch_is_dud
from rpgsim.lint.effects import Effect
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.map_facts import MapFacts
from rpgsim.lint.source import page_source


def harmless_chasers(facts: MapFacts) -> Iterator[Finding]:
    for each in facts.pages:
        if not (each.starts_on_touch and each.page.chases and each.effects & (Effect.BATTLE | Effect.GAME_OVER)):
            continue
        through = _stays_through(each.page)
        if reason := why_touch_is_dud(each.page, through):
            outcome = "battle" if Effect.BATTLE in each.effects else "Game Over"
            yield page_source(facts.info, each).finding(
                "chaser-cannot-catch",
                Severity.WARNING,
                what="chases",
                problem=f"chases the player, but its {outcome} never starts while the player stands still: {reason}.",
                fix=how_to_mend_dud(each.page, through),
            )


def _stays_through(page: Page) -> bool:
    return page.through and not (page.move_type is MoveType.CUSTOM and Move.THROUGH_OFF in page.move_route.codes)
