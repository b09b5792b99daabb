"""Each event command with its settings, in the editor's words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rpgsim.data.codes import Branch, Code, Designation, GameData, Operand, command_name
from rpgsim.data.project import Project
from rpgsim.data.records import EventCommand, Map
from rpgsim.errors import RpgsimError

Given = Sequence[Any]

_ON_OFF = ("ON", "OFF")
_ENABLED = ("Disable", "Enable")
_SIGNS = ("+", "-")
_VEHICLES = ("Boat", "Ship", "Airship")
_DIRECTIONS = {2: "Down", 4: "Left", 6: "Right", 8: "Up"}
_BUTTONS = {**_DIRECTIONS, 11: "A", 12: "B", 13: "C", 14: "X", 15: "Y", 16: "Z", 17: "L", 18: "R"}
_STATS = ("MHP", "MMP", "ATK", "DEF", "MAT", "MDF", "AGI", "LUK")
_OTHER_DATA = ("Map ID", "Party Members", "Gold", "Steps", "Play Time", "Timer", "Save Count", "Battle Count")
_BALLOONS = (
    *("Exclamation", "Question", "Music Note", "Heart", "Anger"),
    *("Sweat", "Cobweb", "Silence", "Light Bulb", "Zzz"),
)
_PLACE_INFO = ("Terrain Tag", "Event ID", "Tile ID (Layer 1)", "Tile ID (Layer 2)", "Tile ID (Layer 3)", "Region ID")


@dataclass(frozen=True, slots=True)
class Names:
    """Turns the ids in a command into what the editor shows for them."""

    project: Project
    data: Map

    def switch(self, number: int) -> str:
        return _bracket(number, self.project.system.switch_name(number))

    def variable(self, number: int) -> str:
        return _bracket(number, self.project.system.variable_name(number))

    def character(self, number: int) -> str:
        if number <= 0:
            return "Player" if number else "This event"
        event = self.data.events.get(number)
        return f"[{event.name if event and event.name else f'EV{number:03}'}]"

    def entry(self, table: str, number: int) -> str:
        """`table` is an attribute of `Project`."""
        with suppress(RpgsimError):
            entry = getattr(self.project, table).get(number)
            if name := entry if isinstance(entry, str) else entry and entry.name:
                return f"[{name}]"
        return _bracket(number)

    def map(self, number: int) -> str:
        info = self.project.map_infos.get(number)
        return f"[{number:03}:{info.name if info else '?'}]"

    def amount(self, by_variable: int, number: int) -> str:
        return f"Variable {self.variable(number)}" if by_variable else str(number)

    def cell(self, by_variables: int, x: int, y: int) -> str:
        return f"Variable [{x:04}][{y:04}]" if by_variables else f"({x:03},{y:03})"

    def place(self, by_variables: int, map_id: int, x: int, y: int) -> str:
        if by_variables:
            return f"Variable [{map_id:04}][{x:04}][{y:04}]"
        return f"{self.map(map_id)} {self.cell(0, x, y)}"

    def member(self, by_variable: int, number: int) -> str:
        if by_variable:
            return f"Variable {self.variable(number)}"
        return self.entry("actors", number) if number else "Entire Party"

    def change(self, sign: int, by_variable: int, number: int) -> str:
        return f"{_SIGNS[sign]} {self.amount(by_variable, number)}"


def describe_command(names: Names, command: EventCommand) -> str:
    """A command with settings that the editor could not have saved is given by its name alone."""
    if command.code == Code.END:
        return ""
    name, settings = _COMMANDS.get(command.code, (None, None))
    name = command_name(Code, command.code) if name is None else name
    try:
        shown = settings(names, command.parameters) if settings else ""
    except (LookupError, TypeError, ValueError):
        shown = ""
    return f"{name}: {shown}" if name and shown else name or shown


def _bracket(number: int, name: str = "") -> str:
    return f"[{number:04}:{name}]" if name else f"[{number:04}]"


def _joined(*parts: object) -> str:
    """Settings that are off, or that rpgsim does not keep, are left out."""
    return ", ".join(str(part) for part in parts if part is not None and part is not False and part != "")


def _wait(waits: object) -> str:
    return "Wait" if waits else ""


def _batch(one: Callable[[int], str], given: Given) -> str:
    return one(given[0]) if given[0] == given[1] else f"[{given[0]:04}..{given[1]:04}]"


def _text(_: Names, given: Given) -> str:
    face = (f"'{given[0]}'", given[1]) if given[0] else ("-", "-")
    return _joined(*face, ("Normal", "Dark", "Transparent")[given[2]], ("Top", "Middle", "Bottom")[given[3]])


def _condition(names: Names, given: Given) -> str:
    match given:
        case Branch.SWITCH, switch, value, *_:
            return f"Switch {names.switch(switch)} == {_ON_OFF[value]}"
        case Branch.VARIABLE, variable, by_variable, other, test, *_:
            sign = ("==", ">=", "<=", ">", "<", "!=")[test]
            return f"Variable {names.variable(variable)} {sign} {names.amount(by_variable, other)}"
        case Branch.SELF_SWITCH, letter, value, *_:
            return f"Self Switch {letter} == {_ON_OFF[value]}"
        case Branch.TIMER, seconds, test, *_:
            return f"Timer {seconds // 60} min {seconds % 60} sec {('or more', 'or less')[test]}"
        case Branch.ACTOR, actor, 0, *_:
            return f"{names.entry('actors', actor)} is in the Party"
        case Branch.ACTOR, actor, test, value, *_:
            what = ("", "Name", "Class", "Skill", "Weapon", "Armor", "State")[test]
            return f"{names.entry('actors', actor)} has {what} {repr(value) if test == 1 else _bracket(value)}"
        case Branch.ENEMY, enemy, test, *more:
            return f"Enemy {enemy + 1} {f'has State {_bracket(more[0])}' if test else 'is Appeared'}"
        case Branch.CHARACTER, character, direction, *_:
            return f"{names.character(character)} is Facing {_DIRECTIONS[direction]}"
        case Branch.GOLD, gold, test, *_:
            return f"Gold is {(f'{gold} or more', f'{gold} or less', f'less than {gold}')[test]}"
        case Branch.ITEM, item, *_:
            return f"{names.entry('item_names', item)} in Inventory"
        case Branch.WEAPON | Branch.ARMOR as kind, number, *_:
            return f"{'Weapon' if kind == Branch.WEAPON else 'Armor'} {_bracket(number)} in Inventory"
        case Branch.BUTTON, button, *_:
            return f"The {_BUTTONS[button]} Button is Being Pressed"
        case Branch.SCRIPT, script, *_:
            return f"Script: {script}"
        case Branch.VEHICLE, vehicle, *_:
            return f"{_VEHICLES[vehicle]} is Driven"
    return ""


def _variables(names: Names, given: Given) -> str:
    sign = ("=", "+=", "-=", "*=", "/=", "%=")[given[2]]
    return f"{_batch(names.variable, given)} {sign} {_operand(names, given[3:])}"


def _operand(names: Names, given: Given) -> str:
    match given:
        case Operand.CONSTANT | Operand.VARIABLE as by_variable, number, *_:
            return names.amount(by_variable, number)
        case Operand.RANDOM, least, most, *_:
            return f"Random No. ({least}...{most})"
        case Operand.GAME_DATA, GameData.ITEM, item, *_:
            return f"{names.entry('item_names', item)} in Inventory"
        case Operand.GAME_DATA, GameData.WEAPON | GameData.ARMOR as kind, number, *_:
            return f"{'Weapon' if kind == GameData.WEAPON else 'Armor'} {_bracket(number)} in Inventory"
        case Operand.GAME_DATA, GameData.ACTOR, actor, detail, *_:
            return f"{names.entry('actors', actor)}'s {('Level', 'EXP', 'HP', 'MP', *_STATS)[detail]}"
        case Operand.GAME_DATA, GameData.ENEMY, enemy, detail, *_:
            return f"Enemy {enemy + 1}'s {('HP', 'MP', *_STATS)[detail]}"
        case Operand.GAME_DATA, GameData.CHARACTER, character, detail, *_:
            return f"{names.character(character)}'s {('Map X', 'Map Y', 'Direction', 'Screen X', 'Screen Y')[detail]}"
        case Operand.GAME_DATA, GameData.PARTY, place, *_:
            return f"Actor ID of Party Member #{place + 1}"
        case Operand.GAME_DATA, GameData.OTHER, which, *_:
            return str(_OTHER_DATA[which])
    return str(given[1])


def _transfer(names: Names, given: Given) -> str:
    return _joined(names.place(*given[:4]), _DIRECTIONS.get(given[4]), ("", "White", "No Fade")[given[5]])


def _event_location(names: Names, given: Given) -> str:
    is_exchange = given[1] == Designation.EXCHANGE
    place = f"Exchange with {names.character(given[2])}" if is_exchange else names.cell(*given[1:4])
    return _joined(names.character(given[0]), place, _DIRECTIONS.get(given[4]))


def _move_route(names: Names, given: Given) -> str:
    route = given[1]
    options = _joined(route.repeat and "Repeat", route.skippable and "Skip", _wait(route.wait))
    return names.character(given[0]) + (f" ({options})" if options else "")


def _battle(names: Names, given: Given) -> str:
    if given[0] == 0:
        return names.entry("troops", given[1]).strip("[]")
    return names.amount(1, given[1]) if given[0] == 1 else "Same as Random Encounter"


def _first(_: Names, given: Given) -> str:
    return _joined(given[0])


def _as_stored(_: Names, given: Given) -> str:
    return _joined(*(f"'{each}'" if isinstance(each, str) else each for each in given))


def _choice(*words: str) -> Callable[[Names, Given], str]:
    return lambda _, given: str(words[given[0]])


def _gain(noun: str) -> Callable[[Names, Given], str]:
    return lambda names, given: f"{noun} {_bracket(given[0])}, {names.change(*given[1:4])}"


def _actor_change(names: Names, given: Given) -> str:
    return f"{names.member(*given[:2])}, {names.change(*given[2:5])}"


def _actor_setting(names: Names, given: Given) -> str:
    return _joined(names.entry("actors", given[0]), _as_stored(names, given[1:]))


def _actor_gain(names: Names, given: Given) -> str:
    return f"{names.member(*given[:2])}, {_SIGNS[given[2]]} {_bracket(given[3])}"


# For each code: its name, or `None` for the one in `Code`; and its settings. A line that continues one has no name.
_COMMANDS: dict[int, tuple[str | None, Callable[[Names, Given], str] | None]] = {
    101: ("Text", _text),
    102: (None, lambda _, given: _joined(*given[0])),
    103: (None, lambda names, given: f"{names.variable(given[0])}, {given[1]} digit(s)"),
    104: (None, lambda names, given: names.variable(given[0])),
    105: ("Text(S)", lambda _, given: _joined(f"Speed {given[0]}", given[1] and "No Fast Forward")),
    108: (None, _first),
    111: (None, _condition),
    117: (None, lambda names, given: names.entry("common_events", given[0])),
    118: (None, _first),
    119: ("Jump to Label", _first),
    121: (None, lambda names, given: f"{_batch(names.switch, given)} = {_ON_OFF[given[2]]}"),
    122: (None, _variables),
    123: (None, lambda _, given: f"{given[0]} = {_ON_OFF[given[1]]}"),
    124: (None, lambda _, given: "Stop" if given[0] else f"Startup ({given[1] // 60} min. {given[1] % 60} sec.)"),
    125: (None, lambda names, given: names.change(*given[:3])),
    126: (None, lambda names, given: f"{names.entry('item_names', given[0])}, {names.change(*given[1:4])}"),
    127: (None, _gain("Weapon")),
    128: (None, _gain("Armor")),
    129: (None, lambda names, given: f"{('Add', 'Remove')[given[1]]} {names.entry('actors', given[0])}"),
    132: ("Change Battle BGM", _first),
    133: ("Change Battle End ME", _first),
    134: ("Change Save Access", _choice(*_ENABLED)),
    135: ("Change Menu Access", _choice(*_ENABLED)),
    136: ("Change Encounter", _choice(*_ENABLED)),
    137: ("Change Formation Access", _choice(*_ENABLED)),
    138: ("Change Window Color", _first),
    201: (None, _transfer),
    202: (None, lambda names, given: f"{_VEHICLES[given[0]]}, {names.place(*given[1:5])}"),
    203: (None, _event_location),
    204: (None, lambda _, given: _joined(_DIRECTIONS[given[0]], *given[1:3])),
    205: (None, _move_route),
    206: ("Get on/off Vehicle", None),
    211: (None, _choice(*_ON_OFF)),
    212: (None, lambda names, given: _joined(names.character(given[0]), _bracket(given[1]), _wait(given[2]))),
    213: (None, lambda names, given: _joined(names.character(given[0]), _BALLOONS[given[1] - 1], _wait(given[2]))),
    216: (None, _choice(*_ON_OFF)),
    223: (None, lambda _, given: _joined(given[0], f"@{given[1]}", _wait(given[2]))),
    224: (None, lambda _, given: _joined(given[0], f"@{given[1]}", _wait(given[2]))),
    225: (None, lambda _, given: _joined(*given[:2], f"@{given[2]}", _wait(given[3]))),
    230: (None, lambda _, given: f"{given[0]} frame(s)"),
    231: ("Show Picture", lambda names, given: _joined(given[0], f"'{given[1]}'", names.cell(*given[3:6]))),
    232: (None, lambda names, given: _joined(given[0], names.cell(*given[3:6]), f"@{given[10]}", _wait(given[11]))),
    233: ("Rotate Picture", _as_stored),
    234: (None, lambda _, given: _joined(*given[:2], f"@{given[2]}", _wait(given[3]))),
    235: ("Erase Picture", _first),
    236: (None, lambda _, given: _joined(*given[:2], f"@{given[2]}", _wait(given[3]))),
    241: ("Play BGM", _first),
    242: ("Fadeout BGM", lambda _, given: f"{given[0]} sec."),
    243: ("Save BGM", None),
    244: ("Replay BGM", None),
    245: ("Play BGS", _first),
    246: ("Fadeout BGS", lambda _, given: f"{given[0]} sec."),
    249: ("Play ME", _first),
    250: ("Play SE", _first),
    251: ("Stop SE", None),
    261: (None, _as_stored),
    281: ("Change Map Name Display", _choice(*_ON_OFF)),
    282: (None, lambda names, given: names.entry("tilesets", given[0])),
    283: ("Change Battle Back", _as_stored),
    284: (None, lambda _, given: f"'{given[0]}'"),
    285: (None, lambda names, given: _joined(names.variable(given[0]), _PLACE_INFO[given[1]], names.cell(*given[2:5]))),
    301: (None, _battle),
    302: ("Shop Processing", lambda _, given: f"{('Item', 'Weapon', 'Armor')[given[0]]} {_bracket(given[1])}"),
    303: ("Name Input Processing", _actor_setting),
    311: ("Change HP", _actor_change),
    312: ("Change MP", _actor_change),
    313: ("Change State", _actor_gain),
    314: ("Recover All", lambda names, given: names.member(*given[:2])),
    315: ("Change EXP", _actor_change),
    316: ("Change Level", _actor_change),
    317: (
        "Change Parameters",
        lambda names, given: f"{names.member(*given[:2])}, {_STATS[given[2]]} {names.change(*given[3:6])}",
    ),
    318: ("Change Skills", _actor_gain),
    319: ("Change Equipment", _actor_setting),
    320: ("Change Name", _actor_setting),
    321: ("Change Class", _actor_setting),
    322: (None, _actor_setting),
    323: (None, lambda names, given: _joined(_VEHICLES[given[0]], _as_stored(names, given[1:]))),
    324: ("Change Nickname", _actor_setting),
    331: ("Change Enemy HP", _as_stored),
    332: ("Change Enemy MP", _as_stored),
    333: ("Change Enemy State", _as_stored),
    334: ("Enemy Recover All", _as_stored),
    335: ("Enemy Appear", _as_stored),
    336: ("Enemy Transform", _as_stored),
    337: ("Show Battle Animation", _as_stored),
    339: ("Force Action", _as_stored),
    340: ("Abort Battle", None),
    351: ("Open Menu Screen", None),
    352: ("Open Save Screen", None),
    354: ("Return to Title Screen", None),
    355: (None, _first),
    401: ("", _first),
    402: ("", lambda _, given: f"When [{given[1]}]"),
    404: ("Branch End", None),
    405: ("", _first),
    408: ("", _first),
    604: ("Branch End", None),
    605: ("", lambda _, given: f"{('Item', 'Weapon', 'Armor')[given[0]]} {_bracket(given[1])}"),
    655: ("", _first),
}
