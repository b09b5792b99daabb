"""Small games that a simulator is tempted to call frozen."""

from rpgsim.data.codes import Code, Move, MoveType, Priority, Trigger
from rpgsim.data.records import Condition, Page, System
from tests.support.scenes import commands, draw_map, project_of, route, scene

DONE, WHEN_DONE = (Code.CONTROL_SELF_SWITCH, "A", 0), Page(Condition(self_switch="A"), priority=Priority.BELOW)
PLAYER, THIS_EVENT = -1, 0


def page(trigger, *items, **fields):
    return Page(trigger=trigger, commands=commands(*items), **fields)


def cutscene(*items, **fields):
    return page(Trigger.AUTORUN, *items, DONE, **fields), WHEN_DONE


def walk(who, *moves, wait=True):
    return Code.SET_MOVE_ROUTE, who, route(*moves, wait=wait)


def door(map_id, x, y, *before, after=(), **fields):
    transfer = (Code.TRANSFER_PLAYER, 0, map_id, x, y, 0, 2)
    return page(Trigger.PLAYER_TOUCH, *before, transfer, *after, priority=Priority.BELOW, **fields)


def maps(*drawn):
    """The game starts at the first one's `P`."""
    x, y = drawn[0][1]
    return project_of(*(data for data, _ in drawn), system=System(title="Test", start_x=x, start_y=y))


def balloon_loop():
    loop = (Code.LOOP,), [(Code.SHOW_BALLOON_ICON, THIS_EVENT, 10, True)], (Code.REPEAT_ABOVE,)
    return scene("P.... ..Z..", Z=page(Trigger.PARALLEL, *loop)).project


def balloon_between_two_routes():
    """N can only go right once it has stepped down, which it does while the balloon shows."""
    steps = walk(1, Move.MOVE_DOWN, wait=False), (Code.SHOW_BALLOON_ICON, 1, 1, True), walk(1, Move.MOVE_RIGHT)
    return scene("N#.. ...P ...A", N=Page(), A=cutscene(*steps)).project


def two_entrances():
    """The cutscene on map 3 only fits the way in from map 1. Map 2 lies beyond it."""
    return maps(
        draw_map("PD.", D=door(3, 1, 1)),
        draw_map("D..", map_id=2, D=door(3, 5, 1)),
        draw_map(
            "####### ......# D..A###", map_id=3, D=door(2, 1, 0), A=cutscene(walk(PLAYER, *[Move.MOVE_RIGHT] * 3))
        ),
    )


def must_lose_battle():
    battle = (Code.BATTLE_PROCESSING, 0, 1, False, True), (Code.IF_WIN,), [], (Code.IF_LOSE,), [DONE]
    boss = page(Trigger.AUTORUN, walk(THIS_EVENT, Move.MOVE_UP), *battle)
    return scene("..P.. ..... ..B..", B=(boss, WHEN_DONE)).project


def escape_beside_a_chaser(*after_escape):
    battle = (Code.BATTLE_PROCESSING, 0, 1, True, False), (Code.IF_WIN,), [(Code.ERASE_EVENT,)], (Code.IF_ESCAPE,)
    monster = page(Trigger.EVENT_TOUCH, *battle, [*after_escape], move_type=MoveType.APPROACH)
    return scene(".M..P..", M=monster).project
