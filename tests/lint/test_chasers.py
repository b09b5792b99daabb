import pytest

from rpgsim.data.codes import Code, Move, MoveType, Priority, Trigger
from tests.lint.support import BATTLE, ON_SWITCH, TALK, common, does, found, game, only
from tests.support.scenes import route


def enemy(action=BATTLE, **fields):
    return does(action, **{"move_type": MoveType.APPROACH, "trigger": Trigger.EVENT_TOUCH} | fields)


def custom(*moves):
    return {"move_type": MoveType.CUSTOM, "move_route": route(*moves, repeat=True)}


@pytest.mark.parametrize(
    ("page", "fix"),
    [
        (enemy(trigger=Trigger.PLAYER_TOUCH), "set Trigger to Event Touch"),
        (enemy((Code.GAME_OVER,), through=True), "turn Through off"),
        (enemy((Code.CALL_COMMON_EVENT, 1), through=True), "turn Through off"),
        (
            enemy(priority=Priority.BELOW, through=True, **custom(Move.MOVE_TOWARD_PLAYER)),
            "set Priority to Same as Characters and turn Through off",
        ),
    ],
)
def test_the_fix_names_just_what_is_wrong(page, fix):
    finding = only(game("P.E", E=page, common_events=[common(1, BATTLE)]))
    assert (finding.rule, finding.cell, finding.event_id) == ("chaser-cannot-catch", (2, 0), 1)
    assert finding.fix == f"On that event page, {fix}."


@pytest.mark.parametrize(
    "page",
    [
        enemy(),
        enemy(TALK, trigger=Trigger.PLAYER_TOUCH),
        enemy(trigger=Trigger.ACTION),
        enemy(trigger=Trigger.PLAYER_TOUCH, move_type=MoveType.RANDOM),
        enemy(through=True, **custom(Move.THROUGH_OFF, Move.MOVE_TOWARD_PLAYER)),
    ],
)
def test_near_misses(page):
    assert found(game("P.E", E=page)) == []


def test_an_event_is_reported_once_for_all_its_pages():
    assert "(page 1)" in only(game("P.E", E=(enemy(through=True), enemy(through=True, condition=ON_SWITCH)))).message
