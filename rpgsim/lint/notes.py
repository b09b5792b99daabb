"""The free text in which makers give settings to scripts: notes, damage formulas, comments and events' names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rubymarshal.classes import RubyObject

from rpgsim.data.codes import COMMENT_CODES
from rpgsim.data.project import Project
from rpgsim.data.rvdata.fields import decode
from rpgsim.errors import RpgsimError

_FILES_WITH_NOTES = ("Actors", "Classes", "Skills", "Items", "Weapons", "Armors", "Enemies", "States", "Tilesets")


def notes_of(project: Project, map_ids: Iterable[int]) -> Iterator[str]:
    for name in _FILES_WITH_NOTES:
        with suppress(RpgsimError):  # A game that can't load the file does not start, so its notes do nothing.
            yield from project.read(name, lambda records, _: list(_notes_in(records)))
    for data in map(project.map, map_ids):
        yield data.note
        for event in data.events.values():
            if "switch" in event.name.lower():
                yield event.name
            for page in event.pages:
                yield from (str(each.parameters) for each in page.commands if each.code in COMMENT_CODES)


def _notes_in(records: object) -> Iterator[str]:
    for record in records if isinstance(records, list) else ():
        note, formula = _field(record, "@note"), _field(_field(record, "@damage"), "@formula")
        if isinstance(note, bytes):
            yield decode(note)
        if isinstance(formula, bytes) and b"$" in formula:
            yield decode(formula)


def _field(record: object, name: str) -> object:
    return record.attributes.get(name) if isinstance(record, RubyObject) else None
