"""What the lists that are running, or that run by themselves, are looking at."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rpgsim.data.codes import Code
from rpgsim.data.records import EventCommand
from rpgsim.game.source import Source
from rpgsim.game.world import World
from rpgsim.geometry import STRAIGHT
from rpgsim.scenario.keys import Button

SWITCH_TEST, VARIABLE_TEST, TIMER_TEST, ACTOR_TEST, ITEM_TEST, BUTTON_TEST, SCRIPT_TEST = 0, 1, 3, 4, 8, 11, 12
"""Conditional Branch's first parameter."""
_READS_INPUT = re.compile(r"\bInput\.")
_TIMER_OPERAND = (3, 7, 5)


@dataclass(slots=True)
class Watched:
    """What could let a waiting game go on, apart from switches."""

    buttons: set[int] = field(default_factory=set)
    """Arrows and `Button`s."""
    timer: bool = False
    goals: set[tuple[int, int]] = field(default_factory=set)
    """Each variable with a number that it is held against."""
    pairs: set[tuple[int, int]] = field(default_factory=set)
    """Variables that are held against each other."""


def watched_in(game: World) -> Watched:
    watched = Watched()
    for command in commands_in_play(game):
        match (command.code, *command.parameters):
            case Code.CONDITIONAL_BRANCH, test, variable, is_variable, other, *_ if test == VARIABLE_TEST:
                (watched.pairs if is_variable else watched.goals).add((variable, other))
            case Code.CONDITIONAL_BRANCH, test, button, *_ if test == BUTTON_TEST:
                watched.buttons.add(button)
            case Code.CONDITIONAL_BRANCH, test, *_ if test == TIMER_TEST:
                watched.timer = True
            case Code.CONTROL_VARIABLES, _, _, _, *operand if tuple(operand[:3]) == _TIMER_OPERAND:
                watched.timer = True
            case (Code.CONDITIONAL_BRANCH | Code.CONTROL_VARIABLES | Code.SCRIPT | Code.SCRIPT_LINE, *_, str(ruby)):
                watched.timer |= "$game_timer" in ruby
                watched.buttons.update((*STRAIGHT, *Button) if _READS_INPUT.search(ruby) else ())
    pages = (page for event in game.map.events.values() for page in event.data.pages)
    watched.goals.update(page.condition.variable for page in pages if page.condition.variable)
    return watched


def commands_in_play(game: World) -> Iterator[EventCommand]:
    lists = [run.commands for interpreter in game.interpreters() for run in interpreter.runs if interpreter.busy]
    lists += [event.page.commands for event in game.map.events.values() if event.page and event.runs_by_itself]
    commons = (*game.autorun_common_events, *game.parallel_common_events)
    lists += [common.commands for common in commons if common.switch_id in game.state.switches]
    return with_calls(game, lists)


def lists_of(game: World, sources: Iterable[Source]) -> Iterator[Sequence[EventCommand]]:
    """Every page of these events, and the list of each of these common events."""
    for source in sorted(sources, key=str):
        if source.map_id is None:
            if common := game.project.common_events.get(source.id):
                yield common.commands
        elif event := game.project.map(source.map_id).events.get(source.id):
            yield from (page.commands for page in event.pages)


def with_calls(game: World, lists: Iterable[Sequence[EventCommand]]) -> Iterator[EventCommand]:
    """The commands of these lists and of the common events that they call. Each list is read once."""
    queue, read = list(lists), set()
    for commands in queue:
        if id(commands) not in read:
            read.add(id(commands))
            yield from commands
            called = (each.parameters[0] for each in commands if each.code == Code.CALL_COMMON_EVENT)
            queue += [common.commands for common in map(game.project.common_events.get, called) if common]
