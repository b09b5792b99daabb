"""Playing on in a clone, to see whether what is held up stays so.

The work is done by generators that yield after every frame, so that the window can do a little at a time.
"""

from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, repeat
from random import Random
from typing import TypeVar

from rpgsim.analysis.stalls.in_play import Watched, watched_in
from rpgsim.analysis.stalls.signs import Place, Sign, stall_signs
from rpgsim.analysis.stalls.stall import Doubt, Ground
from rpgsim.clock import FRAMES_PER_SECOND
from rpgsim.data.values import is_number
from rpgsim.game.world import World
from rpgsim.geometry import STRAIGHT
from rpgsim.scenario.keys import NO_KEYS, Button, Keys

T = TypeVar("T")
Work = Generator[None, None, T]

QUIET_FRAMES = 20 * FRAMES_PER_SECOND
"""A game in which nothing new happens for this long is stuck. The editor's longest Wait is 999 frames."""
MOST_MINUTES = 5
_MOST_FRAMES = MOST_MINUTES * 60 * FRAMES_PER_SECOND
_DRIFT_FRAMES = 60 * FRAMES_PER_SECOND
"""For this long a variable's change counts as news, though no test is known to look at it."""
_LOOK_EVERY = 15
_GONE_FRAMES = QUIET_FRAMES // 2
_TIMER_RUNS = Doubt(Ground.UNDECIDED, "An event is watching the timer, so this may end when that runs out.")
_STILL_CHANGING = Doubt(
    Ground.UNDECIDED, f"rpgsim played on for {MOST_MINUTES} minutes. Things were still changing, so it may yet end."
)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What came of playing on."""

    passed: frozenset[Place]
    """The signs that are over for good: the player has had a turn, the wait has ended, or the game has."""
    replaced: frozenset[Place]
    """The signs that have gone, though something else still holds the player."""
    is_settled: bool
    """Whether the game came to rest before the time was up."""
    seen: frozenset[Hashable]
    """Every line at which a list was seen to pause, as a `Place`, among other marks of progress."""


def finish(work: Work[T]) -> T:
    """Do all of it now."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def confirm(game: World, signs: Sequence[Sign]) -> Work[list[Sign]]:
    """The signs that last whatever the player does. `game` must be a clone, which nothing else plays meanwhile."""
    watched = watched_in(game)
    if watched.timer and game.state.timer_running and game.state.timer:
        # A timer can run for longer than anybody could look ahead. To go round until it ends is no fault.
        signs = [replace(sign, doubts=(_TIMER_RUNS,)) for sign in signs if not sign.hold.goes_round]
    game.has_reader = False
    idle = game.clone()
    outlook = yield from play_on(idle, signs)
    lasting = [sign for sign in signs if sign.place not in outlook.passed | outlook.replaced]
    if not outlook.is_settled:
        lasting = [replace(sign, doubts=(_STILL_CHANGING,)) for sign in lasting]
    if not any(sign.holds_player for sign in lasting):
        return lasting
    if idle.answers.asked is not game.answers.asked and not _has_guessed(game, idle):
        return []  # It keeps asking, and somebody is there to answer otherwise.
    for keys in _ways_to_press(watched):
        pressed = yield from play_on(game.clone(), lasting, keys)
        lasting = [sign for sign in lasting if not (sign.holds_player and _answers_keys(sign, outlook, pressed))]
        if not any(sign.holds_player for sign in lasting):
            break
    return lasting


def play_on(game: World, signs: Sequence[Sign], keys: Iterator[Keys] | None = None) -> Work[Outlook]:
    """Play until each sign has passed, or nothing new happens any more."""
    began, last_turn, keys = game.frame, game.player.last_turn, keys or repeat(NO_KEYS)
    progress = _Progress(game)
    holding = {sign.place for sign in signs if sign.holds_player}
    others = {sign.place for sign in signs} - holding
    last_seen = dict.fromkeys(holding, began)
    while (holding or others) and game.frame < min(progress.quiet_at, began + _MOST_FRAMES):
        game.step(next(keys))
        yield
        if game.ending:
            if not game.ending.is_fault:
                holding = others = set()
            break
        if game.player.last_turn != last_turn:
            holding = set()
        if (game.frame - began) % _LOOK_EVERY == 0:
            progress.look()
            present = {sign.place for sign in stall_signs(game)}
            others &= present
            last_seen |= dict.fromkeys(holding & present, game.frame)
    passed = frozenset(sign.place for sign in signs) - holding - others
    replaced = frozenset(place for place in holding if game.ending or game.frame - last_seen[place] > _GONE_FRAMES)
    return Outlook(passed, replaced, game.frame < began + _MOST_FRAMES, frozenset(progress.seen))


def _has_guessed(game: World, later: World) -> bool:
    """Whether the question that keeps coming up has only ever had rpgsim's own answer."""
    assert later.answers.asked is not None
    question, last = later.answers.asked.last.question, game.answers.asked
    return last is not None and last.last.is_guess and last.last.question.source == question.source


def _answers_keys(sign: Sign, idle: Outlook, pressed: Outlook) -> bool:
    """A menu or a minigame goes round by design, and its way out may take more than a few keys to find."""
    news = (each for each in pressed.seen - idle.seen if isinstance(each, Place))
    is_over = sign.place in pressed.passed | pressed.replaced
    return is_over or (sign.hold.goes_round and any(each.source in sign.waiters for each in news))


def _ways_to_press(watched: Watched) -> Iterator[Iterator[Keys]]:
    """Each key that is tested, tapped and then held; and last all of them in no order."""
    each_key = [_keys_for(button) for button in sorted(watched.buttons) if button in (*STRAIGHT, *Button)]
    for keys in each_key:
        yield cycle([*[keys, keys, keys, NO_KEYS, NO_KEYS, NO_KEYS, NO_KEYS] * 40, *[keys] * 400])
    if len(each_key) > 1:
        dice = Random(0)
        yield (keys for _ in repeat(None) for keys in [dice.choice(each_key)] * dice.randint(1, 20) + [NO_KEYS] * 3)


def _keys_for(button: int) -> Keys:
    if button in STRAIGHT:
        return Keys(button)
    if button in (Button.A, Button.C):
        return Keys(dash=button == Button.A, action=button == Button.C)
    return Keys(buttons=frozenset({Button(button)}))


class _Progress:
    """Notices what has not been seen before: a line, a page, a step of a route, a variable nearer to its goal."""

    def __init__(self, game: World) -> None:
        self._game, self._began = game, game.frame
        self.seen: set[Hashable] = set()
        self.quiet_at = game.frame + QUIET_FRAMES
        self._watched = watched_in(game)
        self._nearest: dict[Hashable, float] = {}
        self._variables = dict(game.state.variables)

    def look(self) -> None:
        game, known = self._game, len(self.seen)
        self.seen.update(game.state.switches, game.state.self_switches)
        for who in (game.player, *game.map.events.values()):
            if who.route_command:
                self.seen.add((game.map.id, who.who, id(who.move_route), who.move_route_index))
        pause = 0
        for interpreter in game.interpreters():
            for run in interpreter.runs if interpreter.busy else ():
                if (place := Place(run.source, run.index)) not in self.seen:
                    self.seen.add(place)
                    pause = max(pause, run.frames_left)
        if self._variables_advance() or len(self.seen) > known:
            self.quiet_at = max(self.quiet_at, game.frame + pause + QUIET_FRAMES)

    def _variables_advance(self) -> bool:
        game, watched = self._game, self._watched
        if game.state.variables == self._variables:
            return False
        self._variables = dict(game.state.variables)
        gaps = {(variable, goal): abs(self._number(variable) - goal) for variable, goal in watched.goals}
        gaps |= {(-one, other): abs(self._number(one) - self._number(other)) for one, other in watched.pairs}
        nearer = {key: gap for key, gap in gaps.items() if gap < self._nearest.get(key, gap + 1)}
        self._nearest.update(nearer.items())
        return bool(nearer) or game.frame < self._began + _DRIFT_FRAMES

    def _number(self, variable_id: int) -> float:
        value = self._game.state.variable(variable_id)
        # A Ruby integer can be too large for a float.
        return max(-1e18, min(value, 1e18)) if isinstance(value, int | float) and is_number(value) else 0
