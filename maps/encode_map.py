"""Maps, events and their commands as Ruby objects: the reverse of `rpgsim.data.rvdata.parse_map`."""

from collections.abc import Iterable

from rpgsim.data.codes import Code
from rpgsim.data.records import Condition, Event, EventCommand, Map, MoveCommand, MoveRoute, Page, Sound

from .ruby import neutral, rpg, silence, table

# Records hold `None` for silence or a colour, where the engine needs an object.
_BLANKS: dict[int, object] = {
    Code.PLAY_SE: silence("SE"),
    Code.TINT_SCREEN: neutral("Tone"),
    Code.TINT_PICTURE: neutral("Tone"),
    Code.FLASH_SCREEN: neutral("Color"),
}


def encode_map(map_: Map) -> object:
    return rpg(
        "Map",
        display_name="",
        note=map_.note,
        width=map_.width,
        height=map_.height,
        tileset_id=map_.tileset_id,
        scroll_type=2 * map_.loop_x + map_.loop_y,
        disable_dashing=map_.disable_dashing,
        specify_battleback=False,
        battleback1_name="",
        battleback2_name="",
        autoplay_bgm=False,
        bgm=silence("BGM"),
        autoplay_bgs=False,
        bgs=silence("BGS"),
        encounter_list=[],
        encounter_step=30,
        parallax_name=map_.parallax.name,
        parallax_loop_x=map_.parallax.loop_x,
        parallax_loop_y=map_.parallax.loop_y,
        parallax_sx=map_.parallax.speed_x,
        parallax_sy=map_.parallax.speed_y,
        parallax_show=False,
        data=table(map_.data),
        events={event_id: _event(event) for event_id, event in map_.events.items()},
    )


def encode_commands(commands: Iterable[EventCommand]) -> list[object]:
    return [
        rpg(
            "EventCommand",
            code=command.code,
            indent=command.indent,
            parameters=[_parameter(value, _BLANKS.get(command.code)) for value in command.parameters],
        )
        for command in commands
    ]


def _event(event: Event) -> object:
    pages = [_page(page) for page in event.pages]
    return rpg("Event", id=event.id, name=event.name, x=event.x, y=event.y, pages=pages)


def _page(page: Page) -> object:
    return rpg(
        "Event::Page",
        condition=_condition(page.condition),
        graphic=rpg(
            "Event::Page::Graphic",
            tile_id=page.graphic.tile_id,
            character_name=page.graphic.character_name,
            character_index=page.graphic.character_index,
            direction=page.graphic.direction,
            pattern=page.graphic.pattern,
        ),
        move_type=page.move_type,
        move_speed=page.move_speed,
        move_frequency=page.move_frequency,
        move_route=_route(page.move_route),
        walk_anime=page.walk_anime,
        step_anime=page.step_anime,
        direction_fix=page.direction_fix,
        through=page.through,
        priority_type=page.priority,
        trigger=page.trigger,
        list=encode_commands(page.commands),
    )


def _condition(condition: Condition) -> object:
    if len(condition.switches) > 2:
        raise ValueError(f"A page can wait for two switches, not {len(condition.switches)}.")
    # A condition that is not ticked still holds a setting: the first entry of its list.
    switch1, switch2, *_ = (*condition.switches, 1, 1)
    variable_id, variable_value = condition.variable or (1, 0)
    return rpg(
        "Event::Page::Condition",
        switch1_valid=len(condition.switches) > 0,
        switch1_id=switch1,
        switch2_valid=len(condition.switches) > 1,
        switch2_id=switch2,
        variable_valid=condition.variable is not None,
        variable_id=variable_id,
        variable_value=variable_value,
        self_switch_valid=condition.self_switch is not None,
        self_switch_ch=condition.self_switch or "A",
        item_valid=condition.item is not None,
        item_id=condition.item or 1,
        actor_valid=condition.actor is not None,
        actor_id=condition.actor or 1,
    )


def _route(route: MoveRoute) -> object:
    moves = [_move(move) for move in route.commands]
    return rpg("MoveRoute", repeat=route.repeat, skippable=route.skippable, wait=route.wait, list=moves)


def _move(move: MoveCommand) -> object:
    parameters = [_parameter(value, silence("SE")) for value in move.parameters]
    return rpg("MoveCommand", code=move.code, parameters=parameters)


def _parameter(value: object, blank: object) -> object:
    match value:
        case None:
            return blank
        case Sound(name, volume, pitch):
            return rpg("SE", name=name, volume=volume, pitch=pitch)  # Records do not keep which kind of audio it was.
        case MoveRoute():
            return _route(value)
        case MoveCommand():
            return _move(value)
        case tuple():
            return list(value)
    return value
