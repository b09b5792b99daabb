"""Database records as Ruby objects: the reverse of `rpgsim.data.rvdata.parse_database`."""

from collections.abc import Mapping

from rpgsim.data.records import Actor, CommonEvent, MapInfo, System, Tileset, Vehicle
from rpgsim.data.tiles import SHEET_IDS

from .encode_map import encode_commands
from .ruby import neutral, rpg, silence, table

_AREA_MODE = 1
_SYSTEM_SOUNDS = 24
_TERMS = {
    "basic": ["Level", "Lv", "Health", "HP", "Mana", "MP", "Grit", "TP"],
    "params": ["Health", "Mana", "Might", "Armour", "Magic", "Ward", "Speed", "Luck"],
    "etypes": ["Hand", "Off hand", "Head", "Body", "Charm"],
    "commands": [
        *("Fight", "Flee", "Strike", "Defend", "Bag", "Skills", "Gear", "Status", "Order", "Save", "Quit"),
        *("", "Weapons", "Armour", "Keys", "Change", "Best", "Remove"),
        *("Begin", "Resume", "Exit", "Title", "Back", ""),
    ],
}


def by_id(entries: Mapping[int, object]) -> list[object]:
    """A database array: each entry at its id, and nil elsewhere."""
    return [entries.get(number) for number in range(max(entries, default=0) + 1)]


def encode_system(system: System) -> object:
    boat, ship, airship = map(_vehicle, system.vehicles)
    return rpg(
        "System",
        game_title=system.title,
        version_id=system.version_id,
        magic_number=1,
        japanese=False,
        party_members=list(system.party_members),
        currency_unit="G",
        elements=["", "Plain"],
        skill_types=["", "Knack"],
        weapon_types=["", "Stick"],
        armor_types=["", "Cloth"],
        switches=_names(system.switch_names),
        variables=_names(system.variable_names),
        boat=boat,
        ship=ship,
        airship=airship,
        title1_name="",
        title2_name="",
        opt_draw_title=True,
        opt_use_midi=False,
        opt_transparent=system.start_transparent,
        opt_followers=system.show_followers,
        opt_slip_death=False,
        opt_floor_death=False,
        opt_display_tp=False,
        opt_extra_exp=False,
        window_tone=neutral("Tone"),
        title_bgm=silence("BGM"),
        battle_bgm=silence("BGM"),
        battle_end_me=silence("ME"),
        gameover_me=silence("ME"),
        sounds=[silence("SE")] * _SYSTEM_SOUNDS,
        test_battlers=[rpg("System::TestBattler", actor_id=1, level=1, equips=[0] * 5)],
        test_troop_id=1,
        start_map_id=system.start_map_id,
        start_x=system.start_x,
        start_y=system.start_y,
        terms=rpg("System::Terms", **_TERMS),
        battleback1_name="",
        battleback2_name="",
        battler_name="",
        battler_hue=0,
        edit_map_id=system.start_map_id,
    )


def encode_tileset(tileset: Tileset) -> object:
    return rpg(
        "Tileset",
        id=tileset.id,
        name=tileset.name,
        mode=_AREA_MODE,
        tileset_names=list(tileset.sheet_names),
        flags=table(tileset.flags[: SHEET_IDS["A4"].stop]),
        note="",
    )


def encode_map_info(info: MapInfo) -> object:
    return rpg(
        "MapInfo",
        name=info.name,
        parent_id=info.parent_id,
        order=info.order,
        expanded=True,
        scroll_x=0,
        scroll_y=0,
    )


def encode_common_event(event: CommonEvent) -> object:
    return rpg(
        "CommonEvent",
        id=event.id,
        name=event.name,
        trigger=event.trigger,
        switch_id=event.switch_id,
        list=encode_commands(event.commands),
    )


def encode_actor(actor_id: int, actor: Actor) -> object:
    return rpg(
        "Actor",
        id=actor_id,
        name=actor.name,
        nickname="",
        icon_index=0,
        description="",
        note="",
        class_id=1,
        initial_level=1,
        max_level=99,
        character_name=actor.character_name,
        character_index=actor.character_index,
        face_name="",
        face_index=0,
        equips=[0] * 5,
        features=[],
    )


def _vehicle(vehicle: Vehicle) -> object:
    return rpg(
        "System::Vehicle",
        character_name=vehicle.character_name,
        character_index=vehicle.character_index,
        bgm=silence("BGM"),
        start_map_id=vehicle.start_map_id,
        start_x=vehicle.start_x,
        start_y=vehicle.start_y,
    )


def _names(names: tuple[str, ...]) -> list[str | None]:
    return [None, *names[1:]] if names else []
