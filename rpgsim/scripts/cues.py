"""Whether an edit sleeps until something calls for it, such as a tag, a switch, a region or a script call.

The edit's conditions are answered as on a map that has none of those things. If it then behaves as the stock method,
only maps that have one of them are affected. A condition that cannot be accounted for is left open, so a doubt warns.
"""

import re
from functools import reduce
from operator import or_

from rpgsim.scripts.edits import Edits
from rpgsim.scripts.map_use import Cues, Feature
from rpgsim.scripts.program import Definition
from rpgsim.scripts.stock import MAP_SCENE
from rpgsim.scripts.terms import FALSE, NIL, TRUE, Term, literal

_PAINTED = {"region_id": Feature.REGIONS, "terrain_tag": Feature.TERRAIN_TAGS}
_ZERO = literal(0)
_UNSET = (NIL, FALSE, _ZERO, Term("array", "[]"), Term("hash", "{}"))
# A tag's bracket, and the letters that it opens with.
_TAG = re.compile(r"/?(?:\^|\\A|\\s\*)?\\?([<\[])(?:\\s\*)?([^\W\d_]{3,})(?![?*])")
_ALTERNATIVE_TAGS = re.compile(r"/?\\?([<\[])\((?:\?:)?([\w |]+)\)")
_NOT_ON_THE_MAP = re.compile(rb"\$data_|tileset|actor|leader|members")
_ENGINE_GLOBALS = ("$game_", "$data_", "$arg")


def cues_of(edits: Edits, edit: Definition) -> Cues | None:
    is_wrapper = all(Term("previous") in path.actions for path in edits.behaviour(edit).paths)
    return _gates(edits, edit) or (_flags_written(edits, edit) or _commands_run(edits, edit) if is_wrapper else None)


def _commands_run(edits: Edits, edit: Definition) -> Cues | None:
    """A wrapper that only runs the commands which a tag marks, as lighting scripts do, matters where the tag is."""
    if "Game_Interpreter" not in edits.words(edit) or not edits.keeps_to(edit, "setup update run"):
        return None
    tags = frozenset(_map_tags_read(edits, edit))
    return Cues(words=tags) if tags else None


def _flags_written(edits: Edits, edit: Definition) -> Cues | None:
    """A wrapper that only keeps something in switches or variables matters where an event reads them."""
    if not edits.keeps_to(edit, "$game_switches $game_variables"):
        return None
    numbers = [
        edits.program.evaluate(piece.parts[0].parts[-1], each.owner)
        for each in edits.effects.reach(edit)
        for piece in (edits.program.code(each) or NIL).walk()
        if piece.kind == "assign" and edits.effects.is_game_state(piece.parts[0], each)
    ]
    is_known = numbers and all(number.kind == "int" for number in numbers)
    return Cues(numbers_read=frozenset(number.value for number in numbers)) if is_known else None


def _gates(edits: Edits, edit: Definition) -> Cues | None:
    behaviour = edits.behaviour(edit)
    at_rest = {
        asked: found
        for asked in behaviour.questions
        if (found := _at_rest(edits, asked) or _asked_of_helper(edits, asked))
    }

    def sleeps(questions: dict[Term, tuple[bool, Cues]]) -> bool:
        return edits.is_unchanged(edit, behaviour.given({asked: said for asked, (said, _) in questions.items()}))

    if not at_rest or not sleeps(at_rest):
        return None
    # One closed gate is enough, and the fewer cues there are, the fewer maps are warned of.
    for asked in list(at_rest):
        if sleeps(rest := {each: found for each, found in at_rest.items() if each != asked}):
            at_rest = rest
    return reduce(or_, (cues for _, cues in at_rest.values()), Cues())


def _asked_of_helper(edits: Edits, question: Term) -> tuple[bool, Cues] | None:
    """A question put to a script's own method on another object, such as `$game_map.slippery?(x, y)`."""
    helpers = edits.program.named.get(question.value, []) if question.kind == "call" else []
    if len(helpers) != 1 or edits.stock.has(helpers[0].owner, question.value):
        return None
    behaviour = edits.behaviour(helpers[0])
    at_rest = {asked: found for asked in behaviour.questions if (found := _at_rest(edits, asked))}
    results = {path.result for path in behaviour.given({asked: said for asked, (said, _) in at_rest.items()}).paths}
    if not at_rest or results not in ({TRUE}, {FALSE}):
        return None
    return results == {TRUE}, reduce(or_, (cues for _, cues in at_rest.values()))


def _at_rest(edits: Edits, question: Term) -> tuple[bool, Cues] | None:
    """How the condition turns out on a plain map, and what could make it turn out otherwise."""
    if question.is_call("[]") and question.parts[0].value == "$game_switches" and question.parts[-1].kind == "int":
        return False, Cues(switches=frozenset({question.parts[-1].value}))
    if question.is_call("include?", "=~", "match") and (words := _tags_in(question.parts[-1])):
        return (False, Cues(words=words)) if not _is_from_database(question) else None
    subject, said = _subject(question)
    if subject.is_call(*_PAINTED) or (subject.is_call("[]") and subject.parts[-1].is_call(*_PAINTED)):
        painted = subject.value if subject.value in _PAINTED else subject.parts[-1].value
        return said, Cues(features=frozenset({_PAINTED[painted]}))
    field = _own_field(edits, subject)
    setters = _what_sets(edits, field, subject) if field else None
    return (said, Cues(words=setters)) if setters else None


def _is_from_database(question: Term) -> bool:
    return any(_NOT_ON_THE_MAP.search(str(piece.value).encode()) for piece in question.parts[0].walk())


def _subject(question: Term) -> tuple[Term, bool]:
    """The value that is asked about, and the answer if that is nil, false, 0 or empty."""
    if question.is_call("==") and len(question.parts) == 2:
        value, other = question.parts
        if other in _UNSET or other.kind in ("int", "true", "sym"):
            return value, other in _UNSET
    if question.is_call("<") and question.parts[0] == _ZERO:
        return question.parts[-1], False
    if question.is_call("include?") and question.parts[-1].is_call(*_PAINTED):
        return question.parts[-1], False
    return (question.parts[0], True) if question.is_call("empty?") else (question, False)


def _own_field(edits: Edits, value: Term) -> str:
    """The name of the instance or global variable, if a script has added it and this reads it."""
    if value.kind == "call" and len(value.parts) == 1:
        readers = edits.program.named.get(value.value, [])
        name = f"@{value.value}" if readers and all(each.is_reader for each in readers) else ""
    else:
        name = value.value if value.kind in ("ivar", "global") and not value.value.startswith(_ENGINE_GLOBALS) else ""
    return "" if name in edits.stock.fields else name[1:]


def _what_sets(edits: Edits, field: str, read: Term) -> frozenset[str] | None:
    """The script calls and tags that give the field a value. `None` if the script may do so of its own accord."""
    words, attributes = {field.lower()}, {field}
    holders = {*MAP_SCENE, *(each.owner for each in edits.program.named.get(field, ()))}
    for method in edits.index.mentioning(field):
        # In another class, an instance variable of that name is another one.
        if not _sets(edits, method, {field, f"${field}", *[f"@{field}"] * (method.owner in holders)}):
            continue
        if not edits.index.is_run_by_engine(method):
            callers = [caller.name for caller in edits.index.callers(method)]
            words |= set(map(str.lower, callers))
            attributes |= {name[:-1] for name in callers if name.endswith("=")}
        elif tags := _map_tags_read(edits, method):
            words |= tags
        else:
            return None
    at_load = re.compile(rb"(?m)^\$%b *+\|*= *+(?!false|nil)" % re.escape(field.encode()))
    if read.kind == "global" and any(map(at_load.search, edits.sources.values())):
        return None
    return None if any(map(edits.index.is_set_out_of_sight, attributes)) else frozenset(words)


def _map_tags_read(edits: Edits, method: Definition) -> set[str]:
    """Nothing if it may look for them in the database, whose notes are not searched."""
    if method.owner not in MAP_SCENE or not method.node or _NOT_ON_THE_MAP.search(method.node.text or b""):
        return set()
    return {word for piece in edits.pieces(method) for word in _tags_in(piece)}


def _sets(edits: Edits, definition: Definition, names: set[str]) -> bool:
    for piece in (edits.program.code(definition) or NIL).walk():
        if piece.kind == "assign" or piece.is_call("push", "<<"):
            target = piece.parts[0].parts[0] if piece.parts[0].is_call("[]") else piece.parts[0]
            targets = target.parts if target.kind == "array" else (target,)
            if any(each.value in names and each.kind != "local" for each in targets) and (
                edits.program.evaluate(piece.parts[-1], definition.owner) not in _UNSET
            ):
                return True
    return False


def _tags_in(piece: Term) -> frozenset[str]:
    if piece.kind not in ("regex", "str"):
        return frozenset()
    found = _ALTERNATIVE_TAGS.match(piece.value) or _TAG.match(piece.value)
    return (
        frozenset(found[1] + re.split("[ _]", each)[0] for each in found[2].lower().split("|"))
        if found
        else frozenset()
    )
