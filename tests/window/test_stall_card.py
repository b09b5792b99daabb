"""The stall card claims no more than is true, and offers the ways that go on."""

import pytest

from rpgsim.data.codes import Code, Trigger
from rpgsim.scenario.scenario import Scenario
from rpgsim.workspace import stall_watch
from tests.support import stall_cases
from tests.support.scenes import save, scene
from tests.support.stall_cases import WHEN_DONE, page


@pytest.fixture
def opened(window, tmp_path):
    return lambda project, **keys: window(save(tmp_path / "game", project), Scenario(**keys))


def never_stalls(ui, ticks=400):
    return not any(ui.run(20) or ui.words("stall") or ui.work.stall_watch.stalls for _ in range(ticks // 20))


@pytest.mark.parametrize(
    ("case", "keys"),
    [
        (stall_cases.balloon_loop, {}),
        (stall_cases.balloon_between_two_routes, {}),
        (stall_cases.two_entrances, {"map": 3}),
    ],
)
def test_games_that_work_get_no_card(opened, case, keys):
    ui = opened(case(), **keys)
    assert never_stalls(ui)
    assert ui.game.player_has_turn


def test_a_title_screen_that_waits_for_a_key_gets_no_card(opened):
    title = page(Trigger.AUTORUN, (Code.CONDITIONAL_BRANCH, 11, 13), [stall_cases.DONE])
    assert never_stalls(opened(scene("PA", A=(title, WHEN_DONE)).project))


def test_the_card_offers_the_other_entrance(opened):
    ui = opened(stall_cases.two_entrances(), map=3, player=(5, 1))
    ui.wait_for_words("This follows from the entrance", "stall")
    assert "a playtest may go on" in ui.words("stall")
    ui.click("Enter at 1,1 from map 1")
    assert never_stalls(ui)
    assert ui.game.player.position == (4, 1)


def test_the_card_offers_to_lose_the_battle(opened):
    ui = opened(stall_cases.must_lose_battle())
    ui.run(40)
    ui.click("Win the battle")
    ui.wait_for_words("Lose the battle", "stall")
    assert "a playtest may go on" not in ui.words("stall")
    ui.click("Lose the battle")
    assert never_stalls(ui)
    assert (ui.game.player_has_turn, ui.game.frame > 300, ui.game.recording.scenario().battles) == (
        True,
        True,
        ("lose",),
    )
    assert ui.work.playtest.start.battles == ()


def test_the_card_tells_of_a_battle_that_follows_its_own_escape(opened):
    ui = opened(stall_cases.escape_beside_a_chaser())
    ui.run(60)
    assert ui.words("stall") == ""
    ui.click("Escape")
    ui.wait_for_words("starts the battle again at once", "stall")
    ui.click("Win the battle")
    assert never_stalls(ui, 60)


def test_a_claim_is_checked_a_slice_at_a_time(opened, monkeypatch):
    ui = opened(scene("PA", A=page(Trigger.AUTORUN, (Code.WAIT, 5))).project)
    with monkeypatch.context() as patch:
        patch.setattr(stall_watch, "SLICE_SECONDS", -1)
        assert never_stalls(ui)
        assert ui.game.frame == 400
    ui.wait_for_words("is an Autorun", "stall")
