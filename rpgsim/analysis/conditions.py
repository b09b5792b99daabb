"""Page conditions: in words, and as the edits that meet or break them."""

from dataclasses import dataclass

from rpgsim.data.project import Project
from rpgsim.data.records import Condition
from rpgsim.game.characters.event import GameEvent
from rpgsim.scenario.edits import Edit, SetActor, SetItem, SetSelfSwitch, SetSwitch, SetVariable


@dataclass(frozen=True, slots=True)
class Requirement:
    """One ticked box of a page's conditions."""

    text: str
    met: bool
    meet: Edit
    undo: Edit


def switch_name(project: Project, switch_id: int) -> str:
    return _named("switch", switch_id, _name_at(project.system.switch_names, switch_id))


def variable_name(project: Project, variable_id: int) -> str:
    return _named("variable", variable_id, _name_at(project.system.variable_names, variable_id))


def requirements(event: GameEvent, condition: Condition) -> list[Requirement]:
    game = event.game
    found = []

    def add(text: str, part: Condition, meet: Edit, undo: Edit) -> None:
        found.append(Requirement(text, game.state.meets(part, event.map.id, event.id), meet, undo))

    for switch in condition.switches:
        text = f"{switch_name(game.project, switch)} is ON"
        add(text, Condition(switches=(switch,)), SetSwitch(switch, True), SetSwitch(switch, False))
    if condition.variable is not None:
        variable, least = condition.variable
        text = f"{variable_name(game.project, variable)} is {least} or above"
        add(
            text,
            Condition(variable=(variable, least)),
            SetVariable(variable, least),
            SetVariable(variable, least - 1),
        )
    if (letter := condition.self_switch) is not None:
        on, off = SetSelfSwitch(event.id, letter, True), SetSelfSwitch(event.id, letter, False)
        add(f"self switch {letter} is ON", Condition(self_switch=letter), on, off)
    if (item := condition.item) is not None:
        text = f"the party has {_named('item', item, game.project.item_names.get(item))}"
        add(text, Condition(item=item), SetItem(item, True), SetItem(item, False))
    if (actor := condition.actor) is not None:
        text = f"{_named('actor', actor, game.actor(actor).name)} is in the party"
        add(text, Condition(actor=actor), SetActor(actor, True), SetActor(actor, False))
    return found


def _name_at(names: tuple[str, ...], number: int) -> str | None:
    return names[number] if 0 <= number < len(names) else None


def _named(kind: str, number: int, name: str | None) -> str:
    return f"{kind} {number} '{name}'" if name else f"{kind} {number}"
