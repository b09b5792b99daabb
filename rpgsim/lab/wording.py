"""The lab's answers in a maker's words, for the terminal and the window alike."""

from collections.abc import Iterator

from rpgsim.analysis.events.conditions import switch_name
from rpgsim.analysis.words.tile_words import where
from rpgsim.clock import FRAMES_PER_SECOND, seconds
from rpgsim.data.project import Project
from rpgsim.lab.answer import Escape, Margin, Reason, Result
from rpgsim.lab.goals import Goal, ReachCell, ReachMap, StartEvent, Survive, TakeExit, TurnOnSwitch
from rpgsim.text import count

MODEL_IS = (
    "The model player knows the map, sees only the screen, and reacts a quarter of a second late. "
    "It is a model, not a measure of people."
)
_MAPS_NAMED = 4


def duration(frames: int) -> str:
    return f"{seconds(frames)} ({count(frames, 'frame')})"


def describe_goal(project: Project, goal: Goal, start_map: int) -> str:
    """What the player has to do, such as "reach 12,4"."""
    map_id = goal.map or start_map
    on_map = "" if map_id == start_map else f" on {_map(project, map_id)}"
    match goal:
        case ReachCell(cell):
            return f"reach {where(cell)}{on_map}"
        case StartEvent(event_id):
            event = project.map(map_id).events.get(event_id)
            return f"start {event.label if event else f'EV{event_id:03}'}{on_map}"
        case TakeExit(to=None):
            return f"take any exit{on_map}"
        case TakeExit(to=to) if to:
            return f"take the exit{on_map} to {' or '.join(_map(project, each) for each in sorted(to))}"
        case ReachMap():
            return f"reach {_map(project, map_id)}"
        case TurnOnSwitch(switch):
            return f"turn on {switch_name(project, switch)}"
        case Survive(frames):
            return f"stay free until {duration(frames)}"
    return "take an exit"


def describe_pace(answer: Escape) -> str:
    if answer.dash and not answer.can_dash:
        return "walking, since dashing is disabled here"
    return "dashing" if answer.dash else "walking"


def verdict(answer: Escape) -> str:
    if answer.frames is None:
        return "Impossible" if answer.result is Result.IMPOSSIBLE else "Unknown"
    return "Survives" if isinstance(answer.goal, Survive) else f"Escapes in {duration(answer.frames)}"


def grounds(answer: Escape) -> str:
    """What the verdict rests on."""
    states, latest = count(answer.states, "state"), duration(answer.latest_frame)
    match answer.reason:
        case None if isinstance(answer.goal, Survive):
            return "These keys were played again to check them."
        case None if answer.way and answer.way.is_fastest:
            return "No keys are faster. These were played again to check them."
        case None:
            return f"These are the fastest keys found in {states}. They were played again to check them."
        case Reason.NO_WAY:
            return "Tiles and fixed events leave no way to the goal, even with no chaser."
        case Reason.EVERY_MOVE_FAILS:
            return f"Every step, wait and press of the action key was tried, in {states}. None reaches the goal."
        case Reason.LOST_BEFORE_A_TURN:
            return f"The player is caught in frame {answer.first_turn}, before their first turn."
        case Reason.SENT_AWAY:
            return (
                f"Events take the player to map {min(answer.maps or ())} before their first turn, so nothing was "
                "searched. Start there, or turn on the switch that ends this scene."
            )
        case Reason.NEVER_FREE:
            return "Events hold the player for over two minutes, so not every move could be tried."
        case Reason.BUDGET_SPENT:
            return (
                f"No way out was found in {states}, which tried steps, waits, lures and the action key "
                f"up to {latest}. There may still be one."
            )


def assumptions(project: Project, answer: Escape) -> Iterator[str]:
    """What "impossible" takes for granted."""
    if answer.reason is Reason.LOST_BEFORE_A_TURN:
        yield "The scene starts as given, with these switches and this place."
    elif answer.reason is not Reason.NO_WAY:
        yield "The player dashes every step where the map allows it." if answer.dash else "The player never dashes."
        yield "The player uses only the arrows and the action key: no menu and no items."
    if answer.maps and len(answer.maps) <= _MAPS_NAMED:
        yield f"The player stays on {', '.join(_map(project, each) for each in answer.maps)}."
    elif answer.maps:
        yield f"The player stays on maps {', '.join(map(str, sorted(answer.maps)))}."
    if answer.dice_matter:
        yield f"The dice fall as they do with seed {answer.seed}. Another seed may leave a gap."
    if answer.reason is not Reason.NO_WAY:
        yield "Choices, numbers and battles go as the scene says, or else as rpgsim guesses."


def findings(project: Project, answer: Escape) -> Iterator[tuple[str, str]]:
    """What there is to say besides the verdict and its grounds, each with its heading."""
    if answer.result is Result.IMPOSSIBLE:
        yield "That assumes", " ".join(assumptions(project, answer))
    yield from figures(answer)


def figures(answer: Escape, *, briefly: bool = False, pending: str | None = None) -> Iterator[tuple[str, str]]:
    """For an answer that is still growing, `pending` stands for each figure that it lacks so far."""

    def margin(found: Margin | None) -> str:
        return pending if pending and found is None else describe_margin(found, briefly=briefly)

    if answer.way and answer.first_turn >= FRAMES_PER_SECOND:
        wait = seconds(answer.first_turn)
        yield "First free move", f"after {wait}" if briefly else f"after {wait}, which the time includes"
    if answer.way and not isinstance(answer.goal, Survive):
        if answer.dash and answer.can_dash:
            yield "Time to hesitate, dashing", margin(answer.dashing)
        yield "Time to hesitate, walking", margin(answer.walking)
    elif answer.way:
        yield "Time to hesitate", margin(answer.margin)
    if answer.way:
        yield "Closest call", describe_closest_call(answer, briefly=briefly)
    if answer.model:
        yield "Model player", describe_model(answer, briefly=briefly)
    elif pending:
        yield "Model player", pending


def describe_margin(margin: Margin | None, *, briefly: bool = False) -> str:
    if margin is None:
        return "no way out found"
    if margin.frames == 0:
        return "none" if margin.is_exact else "none found"
    time = seconds(margin.frames) if briefly else duration(margin.frames)
    return time if margin.is_exact else f"at least {time}"


def describe_closest_call(answer: Escape, *, briefly: bool = False) -> str:
    call = answer.way.closest_call if answer.way else None
    if call is None:
        return "no chaser comes near"
    if briefly:
        on_map = f" on map {call.map_id}" if answer.way and call.map_id != answer.way.path[0][0] else ""
        return f"{count(call.steps, 'step')}, at {where(call.cell)}{on_map}"
    return f"{count(call.steps, 'step')} from {call.label}, at {where(call.cell)} in frame {call.frame:,}"


def describe_model(answer: Escape, *, briefly: bool = False) -> str:
    model = answer.model
    if model is None:
        return "not run"
    share = f"escapes in {model.escaped} of {count(model.runs, 'run')} ({model.share:.0%})"
    if briefly:
        share = f"escapes {model.escaped} of {count(model.runs, 'run')}"
    lost = model.runs - model.escaped - model.caught
    return f"{share}; {lost} ran out of time" if lost else share


def _map(project: Project, map_id: int) -> str:
    return project.map_infos[map_id].label
