from dataclasses import replace

import pytest

from rpgsim.data.codes import Code, Move, MoveType, Trigger
from rpgsim.data.records import Graphic, Page, Troop, Vehicle
from rpgsim.data.tiles import Flag
from rpgsim.lint import Severity
from rpgsim.lint.run import check_project, report_on
from rpgsim.scripts.report import ScriptReport
from rpgsim.scripts.ruleset import Ruleset
from tests.lint.support import (
    BATTLE,
    FACE,
    ON_SWITCH,
    TALK,
    common,
    does,
    found,
    game,
    go,
    laid,
    mat,
    move_player,
    only,
    paint,
)
from tests.support.scenes import BRIDGE, ROCK, STAR_WITH_ARROWS, commands

INTO_WALL, ONTO_GRASS = go(2, 0, 0), go(2, 1, 0)
STUCK = [("transfer-stuck", 1, (1, 0))]
IF, ELSE, END_IF = (Code.CONDITIONAL_BRANCH, 0, 1, 1), (Code.ELSE,), (Code.BRANCH_END,)
BY_VARIABLES = (Code.TRANSFER_PLAYER, 1, 1, 2, 3, 0, 0)
SWITCH = (Code.CONTROL_SWITCHES, 1, 1, 0)
SCRIPT = (Code.SCRIPT, "anything")


def door(*items, to="w..", **options):
    return game("PD", to, D=mat(*items), **options)


def set_to(*values):
    return [(Code.CONTROL_VARIABLES, number, number, 0, 0, value) for number, value in enumerate(values, 1)]


def call(common_id):
    return (Code.CALL_COMMON_EVENT, common_id)


def test_missing_map():
    finding = only(door(go(9, 0, 0)))
    assert (finding.rule, finding.severity, finding.event_id) == ("transfer-missing-map", Severity.ERROR, 1)
    assert finding.message.startswith("EV001 'D' at 1,0 on map 1 'Map 1' sends the player to map 9, which does not")
    assert found(door(ONTO_GRASS)) == []


@pytest.mark.parametrize("transfer", [go(9, 0, 0), go(1, 5, 0)])
def test_a_bad_destination_is_a_note_on_a_map_that_nothing_leads_to(transfer):
    assert only(game("P.", ".D", D=mat(transfer))).severity is Severity.NOTE
    assert only(game("P.", ".D", D=mat(transfer), common_events=[common(1, go(2, 0, 0))])).severity is Severity.ERROR


def test_off_the_map_names_the_wrapped_cell():
    finding = only(door(go(2, 4, 1)))
    assert (finding.rule, finding.landing) == ("transfer-off-map", (2, (1, 0)))
    assert "which is only 3x1. The player lands on 1,0 instead." in finding.message
    assert found(door(go(2, 2, 0))) == []


def test_a_common_event_is_reported_once_however_many_call_it():
    finding = only(game("PDD", D=mat(call(1)), common_events=[common(1, go(9, 0, 0))]))
    assert (finding.map_id, finding.cell, finding.event_id) == (None, None, None)
    assert finding.message.startswith("Common event 1 sends")


def test_each_troop_is_named_for_its_own_transfer():
    project = game("P.", "w..")
    project.troops = {3: Troop(3, "Bats", (commands(), commands(INTO_WALL))), 4: Troop(4, "", (commands(INTO_WALL),))}
    assert found(project) == [("transfer-stuck", None, None)] * 2
    assert [(each.message.partition(" sends")[0], each.faults[0].what) for each in check_project(project)] == [
        ("The battle event of troop 3 'Bats' (page 2)", "troop 3 to 0,0 on map 2"),
        ("The battle event of troop 4", "troop 4 to 0,0 on map 2"),
    ]


def test_hidden_pages_are_ignored():
    broken = mat(go(9, 0, 0), condition=ON_SWITCH)
    hidden, key = [("page-never-active", 1, (1, 0))], [common(1, SWITCH)]
    assert found(game("PD", D=(broken, Page()))) == hidden
    assert found(game("PD", D=(broken, Page(condition=ON_SWITCH)))) == hidden
    assert "(page 2)" in only(game("PD", D=(Page(), broken), common_events=key)).message


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ("w..", "the tile at tab A, row 2, column 1 is impassable"),
        ("_..", "no ground is painted"),
        (".w.", "the tiles around it shut the cell in"),
    ],
)
def test_stuck_landing_and_its_cause(to, cause):
    finding = only(door(INTO_WALL, to=to))
    assert (finding.severity, finding.event_id, finding.landing) == (Severity.ERROR, 1, (2, (0, 0)))
    assert finding.message.endswith(f"0,0 on map 2 'Map 2'. No step is possible there: {cause}.")


def test_one_step_across_the_seam_is_enough():
    assert found(door(INTO_WALL, to=".w.", loop_x=True)) == []


@pytest.mark.parametrize(
    ("items", "is_stuck"),
    [
        ([INTO_WALL, TALK, SWITCH], True),
        ([INTO_WALL, move_player(Move.TURN_UP)], True),
        ([INTO_WALL, ONTO_GRASS], False),
        ([INTO_WALL, move_player((Move.JUMP, 1, 0))], False),
        ([INTO_WALL, SCRIPT], False),
        ([INTO_WALL, (Code.GET_ON_OFF_VEHICLE,)], False),
        ([INTO_WALL, (Code.CHANGE_TILESET, 1)], False),
        ([INTO_WALL, (Code.RETURN_TO_TITLE_SCREEN,)], False),
        ([move_player(Move.THROUGH_ON), INTO_WALL], False),
        ([move_player(Move.THROUGH_ON, Move.TURN_UP, Move.THROUGH_OFF), INTO_WALL], True),
        ([IF, [INTO_WALL], ELSE, [ONTO_GRASS], END_IF], True),
        ([IF, [IF, [INTO_WALL], END_IF], ELSE, [IF, [SCRIPT], END_IF], END_IF], True),
        ([IF, [INTO_WALL], ELSE, [TALK], END_IF, SCRIPT], False),
        ([INTO_WALL, IF, [TALK], ELSE, [SCRIPT], END_IF], False),
    ],
)
def test_only_a_transfer_that_leaves_the_player_there_counts(items, is_stuck):
    assert found(door(*items)) == (STUCK if is_stuck else [])


@pytest.mark.parametrize(
    ("items", "is_known"),
    [
        ([*set_to(2, 0, 0), BY_VARIABLES], True),
        ([*set_to(2, 0, 0), IF, [set_to(1)[0], TALK], END_IF, BY_VARIABLES], False),
        ([*set_to(2, 0, 0), IF, [BY_VARIABLES], END_IF], True),
        ([IF, set_to(2, 0, 0), ELSE, [BY_VARIABLES], END_IF], False),
        ([*set_to(2, 0), BY_VARIABLES], False),
        ([*set_to(2, 0, 0), (Code.CONTROL_VARIABLES, 2, 3, 1, 0, 0), BY_VARIABLES], False),
        ([*set_to(2, 0, 0), SCRIPT, BY_VARIABLES], False),
        ([*set_to(2, 0, 0), (Code.LABEL, "again"), BY_VARIABLES], False),
    ],
)
def test_variables_count_only_when_they_are_certain(items, is_known):
    assert found(door(*items)) == (STUCK if is_known else [])


def test_whoever_sets_the_variables_is_to_blame():
    teleport = common(1, BY_VARIABLES)
    assert found(door(*set_to(2, 0, 0), call(1), common_events=[teleport])) == STUCK
    go_home = common(2, *set_to(2, 0, 0), call(1))
    assert only(door(call(2), common_events=[teleport, go_home])).message.startswith("Common event 2 ")


def test_what_follows_a_call_counts_for_the_called_transfer():
    assert found(door(call(1), SCRIPT, common_events=[common(1, INTO_WALL)])) == []
    assert found(door(INTO_WALL, call(1), common_events=[common(1, call(2)), common(2, SCRIPT)])) == []


def test_calls_that_multiply_or_go_round_come_to_an_end():
    doubling = [common(number, call(number + 1), call(number + 1)) for number in range(1, 300)]
    project = door(call(1), common_events=[*doubling, common(300, call(1), go(9, 0, 0))])
    assert found(project) == [("transfer-missing-map", None, None)]


@pytest.mark.parametrize(
    ("to", "page", "is_stuck"),
    [
        ("wE.", does(go(1, 0, 0)), False),
        ("wE.", does(BATTLE), False),
        ("wE.", does(SWITCH), False),
        ("wE.", does(TALK), True),
        ("wE.", mat(SWITCH), True),
        ("w.E", does(SWITCH), True),
        ("w.E", does(SWITCH, move_type=MoveType.RANDOM), False),
        ("w.E", does((Code.GAME_OVER,), trigger=Trigger.PARALLEL), False),
        ("w.E", does(SCRIPT, trigger=Trigger.AUTORUN), False),
        ("w.E", does(SCRIPT, trigger=Trigger.PARALLEL), True),
        ("w.E", does(move_player(Move.THROUGH_ON), (Code.ERASE_EVENT,), trigger=Trigger.AUTORUN), False),
    ],
)
def test_an_event_may_come_to_the_rescue(to, page, is_stuck):
    assert found(door(INTO_WALL, to=to, E=page)) == (STUCK if is_stuck else [])


def test_an_event_can_be_used_across_a_counter():
    assert found(door(INTO_WALL, to=".wE", E=does(SWITCH), flags={FACE: 0xF | Flag.COUNTER})) == []


def test_any_state_of_a_tile_event_may_open_the_way():
    assert found(paint(door(INTO_WALL, to="E..", E=laid(BRIDGE, condition=ON_SWITCH)), 2, (0, 0), "w")) == []
    assert found(door(INTO_WALL, to="E..", E=laid(ROCK, condition=ON_SWITCH))) == []
    assert found(door(INTO_WALL, to="E..", E=(laid(ROCK), Page(condition=ON_SWITCH)))) == []
    assert "an event with a tile" in only(door(INTO_WALL, to="E..", E=laid(ROCK))).message


def test_a_map_with_a_vehicle_is_left_alone():
    assert found(door((Code.SET_VEHICLE_LOCATION, 0, 0, 2, 1, 0), INTO_WALL)) == []


def test_a_ship_is_carried_from_water_to_water_over_many_maps():
    project = game("PA", "~~B", "~~D", "w..", A=mat(go(2, 0, 0)), B=mat(go(3, 0, 0)), D=mat(go(4, 0, 0)))
    assert [map_id for _, map_id, _ in found(project)] == [1, 2, 3]
    project.system = replace(project.system, vehicles=(Vehicle(), Vehicle(start_map_id=1), Vehicle()))
    assert [map_id for _, map_id, _ in found(project)] == [3]


def test_the_star_fix_is_honoured_unless_stock_rules_are_asked_for():
    project = door(
        INTO_WALL, to="*..", flags={STAR_WITH_ARROWS: 0x1F}, scripts=ScriptReport(ruleset=Ruleset(star_fix=True))
    )
    assert found(project) == STUCK
    assert found(project, stock_rules=True) == []


def test_pixel_movement_lowers_only_movement_findings():
    scripts = ScriptReport(pixel_movement=True)
    assert only(door(INTO_WALL, scripts=scripts)).severity is Severity.NOTE
    assert only(door(INTO_WALL, scripts=scripts), stock_rules=True).severity is Severity.ERROR
    assert only(door(go(9, 0, 0), scripts=scripts)).severity is Severity.ERROR


def test_a_landing_on_an_exit_whose_tile_closes_every_side():
    """The case landing-on-solid-tile-event: a touch does not start under a player who never moves."""
    back = mat(go(1, 0, 0), graphic=Graphic(ROCK))
    assert found(door(go(2, 1, 2), to="... ... .E.", E=back)) == STUCK
    assert found(door(go(2, 1, 2), to="... ... .E.", E=replace(back, trigger=Trigger.ACTION))) == []


def test_a_landing_that_events_shut_in():
    assert "events that are Same as Characters" in only(door(INTO_WALL, to=".E..", E=does(TALK))).message
    assert found(door(INTO_WALL, to=".E..", E=(does(TALK), Page(condition=ON_SWITCH, through=True)))) == []


def test_a_landing_in_a_pocket():
    finding = only(door(INTO_WALL, to="..w....E", E=mat(go(1, 0, 0))))
    assert (finding.rule, finding.severity) == ("transfer-stuck", Severity.WARNING)
    assert "shut in 2 cells" in finding.message
    assert found(door(INTO_WALL, to=".Ew.....", E=mat(go(1, 0, 0)))) == []


def test_neither_a_chaser_nor_a_story_scene_helps_on_every_visit():
    chaser = does(BATTLE, move_type=MoveType.APPROACH, trigger=Trigger.EVENT_TOUCH)
    assert found(door(INTO_WALL, to="w..E", E=chaser)) == STUCK
    scene = does(ONTO_GRASS, trigger=Trigger.AUTORUN, condition=ON_SWITCH)
    assert found(door(INTO_WALL, to="w..E", E=scene, common_events=[common(1, SWITCH)])) == STUCK
    assert found(door(SWITCH, INTO_WALL, to="w..E", E=scene)) == []


def test_a_start_position_in_a_wall():
    def starting(page):
        return found(paint(game("P..E", E=page), 1, (0, 0), "w"), with_start=True)

    assert starting(Page()) == [("start-stuck", 1, (0, 0))]
    assert starting(does(go(1, 1, 0), trigger=Trigger.AUTORUN)) == []


def unused_beside(*items, **options):
    project = game("PAB", "..", "..", "..", A=does(*items), B=mat(BY_VARIABLES), **options)
    return report_on(project).unlinked


@pytest.mark.parametrize(
    ("items", "unused"),
    [
        (set_to(2), [3, 4]),
        ([(Code.CONTROL_VARIABLES, 1, 1, 0, 2, 2, 3)], [4]),
        ([(Code.CONTROL_VARIABLES, 9, 9, 0, 0, 4), (Code.CONTROL_VARIABLES, 1, 1, 0, 1, 9)], [2, 3]),
        ([(Code.CONTROL_VARIABLES, 1, 1, 0, 3, 7, 0)], [2, 3, 4]),
        ([(Code.CONTROL_VARIABLES, 1, 1, 1, 0, 1)], []),
        ([(Code.SCRIPT, "$game_variables[1] = next_floor")], []),
        ([(Code.SCRIPT, "$game_player.reserve_transfer(3, 0, 0)")], []),
    ],
    ids=["a constant", "at random", "a copy", "the present map", "a sum", "set by a script", "a script's transfer"],
)
def test_a_map_is_unused_only_if_no_variable_or_script_can_lead_there(items, unused):
    assert unused_beside(*items) == unused


def test_a_destination_that_one_event_stores_for_another_is_checked():
    assert found(game("PAB", "w..", A=does(*set_to(2, 0, 0)), B=mat(BY_VARIABLES))) == STUCK


def test_a_fault_that_only_a_worked_out_transfer_could_lead_to_is_a_warning():
    project = game(
        "PAB", ".D", A=does((Code.CONTROL_VARIABLES, 1, 1, 1, 0, 1)), B=mat(BY_VARIABLES), D=mat(go(9, 0, 0))
    )
    assert only(project).severity is Severity.WARNING
