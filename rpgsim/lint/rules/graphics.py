"""missing-graphic: a sprite sheet, a tile sheet or a parallax that is neither in the project nor in the RTP."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rpgsim.data.codes import Code, Move, MoveType
from rpgsim.data.records import EventCommand, MoveRoute
from rpgsim.lint.finding import Fault, Finding, Severity
from rpgsim.lint.game_index import GameIndex
from rpgsim.lint.source import Source, page_source
from rpgsim.text import count

_CHARACTERS, _TILESETS, _PARALLAXES = "Characters", "Tilesets", "Parallaxes"


class _Image(NamedTuple):
    """A folder of Graphics, and a name in it."""

    folder: str
    name: str


def missing_graphics(game: GameIndex) -> Iterator[Finding]:
    """One finding for each file on each map. The engine stops with "Unable to find file" when it first needs one."""
    if not game.knows_all_art:
        return
    users: dict[tuple[int | None, _Image], dict[Source, None]] = defaultdict(dict)
    is_missing: dict[_Image, bool] = {}
    for source, image in _images_used(game):
        if image not in is_missing:
            is_missing[image] = bool(image.name) and not _exists(game, image)
        if is_missing[image]:
            users[source.map_id, image][source] = None
    for (map_id, image), sources in users.items():
        first, *others = sources
        path = f"Graphics/{image.folder}/{image.name}"
        message = f"{first.label} needs {path}, which is neither in the project nor in the RTP, so the game crashes."
        if others:
            message = f"{message} The same goes for {count(len(others), 'other')} there."
        fix = f"Put {image.name}.png into Graphics/{image.folder}, or choose another graphic."
        finding = first.finding("missing-graphic", Severity.ERROR, what="", message=message, fix=fix)
        yield replace(finding, faults=(Fault(map_id, path),))


def _exists(game: GameIndex, image: _Image) -> bool:
    folder, _, name = f"{image.folder}/{image.name}".replace("\\", "/").rpartition("/")
    return game.project.files.find_image(folder, name) is not None


def _images_used(game: GameIndex) -> Iterator[tuple[Source, _Image]]:
    project = game.project
    # Every map makes a sprite for each vehicle, even one that is nowhere.
    for kind, vehicle in zip(("boat", "ship", "airship"), project.system.vehicles, strict=False):
        yield Source(kind, f"The {kind} of Database > System"), _Image(_CHARACTERS, vehicle.character_name)
    for actor_id, actor in game.actors.items():
        if actor_id in project.system.party_members or actor_id in game.all_changes.actors:
            yield (
                Source(f"actor {actor_id}", f"Actor {actor_id} '{actor.name}'"),
                _Image(_CHARACTERS, actor.character_name),
            )
    for source, commands, _ in game.database_lists:
        yield from ((source, image) for image in _images_in(commands))
    for map_id, pages in game.pages.items():
        data, info = project.map(map_id), project.map_infos[map_id]
        yield Source("parallax", f"The parallax of {info.label}", map_id), _Image(_PARALLAXES, data.parallax.name)
        if tileset := project.tilesets.get(data.tileset_id):
            source = Source("tileset", f"On {info.label}, {tileset.label}", map_id)
            yield from ((source, _Image(_TILESETS, name)) for name in tileset.sheet_names)
        for each in pages:
            page = each.page
            images = [
                *_images_in(page.commands),
                *(_images_of(page.move_route) if page.move_type is MoveType.CUSTOM else ()),
            ]
            if page.graphic.character_name and not page.graphic.tile_id:
                images.append(_Image(_CHARACTERS, page.graphic.character_name))
            if images:
                source = page_source(info, each)
                yield from ((source, image) for image in images)


def _images_in(commands: Sequence[EventCommand]) -> Iterator[_Image]:
    for command in commands:
        if command.code == Code.SET_MOVE_ROUTE:
            yield from _images_of(command.parameters[1])
        elif command.code in (Code.CHANGE_ACTOR_GRAPHIC, Code.CHANGE_VEHICLE_GRAPHIC):
            yield _Image(_CHARACTERS, command.parameters[1])
        elif command.code == Code.CHANGE_PARALLAX_BACK:
            yield _Image(_PARALLAXES, command.parameters[0])


def _images_of(route: MoveRoute) -> Iterator[_Image]:
    return (_Image(_CHARACTERS, move.parameters[0]) for move in route.commands if move.code == Move.CHANGE_GRAPHIC)
