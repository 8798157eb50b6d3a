"""A game's file: a world's save, with its story attached, and any twin and future."""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from pydantic import TypeAdapter

from wildkin.core.errors import WildkinError
from wildkin.records import saves
from wildkin.records.snapshot import Snapshot
from wildkin.scenario.commands import Command
from wildkin.scenario.in_tiles import command_in_tiles, scenario_in_tiles
from wildkin.server.game.game import Game, Keepsake, require_playable
from wildkin.server.game.story import Story
from wildkin.server.game.timeline import Future
from wildkin.server.inside import world_of
from wildkin.world import World

STORY = "game.json"
TWIN = "twin.wildkin"
COMMANDS_AHEAD = "future.json"
END = "future.wildkin"
MOST_UNPACKED_BYTES = 2**30
_COMMANDS = TypeAdapter(list[tuple[int, Command]])


def pack(archive: ZipFile, keepsake: Keepsake) -> None:
    saves.pack(archive, keepsake.world)
    archive.writestr(STORY, keepsake.story.model_dump_json())
    if keepsake.twin:
        _attach(archive, TWIN, keepsake.twin)
    if keepsake.future:
        archive.writestr(COMMANDS_AHEAD, _COMMANDS.dump_json(keepsake.future.commands))
        _attach(archive, END, keepsake.future.end)


def _attach(archive: ZipFile, name: str, world: Snapshot) -> None:
    file = io.BytesIO()
    with saves.writing(file) as inner:
        saves.pack(inner, world)
    archive.writestr(name, file.getvalue())


def _detach(archive: ZipFile, name: str, beside: Snapshot) -> Snapshot:
    with saves.reading(io.BytesIO(archive.read(name)), name, MOST_UNPACKED_BYTES) as inner:
        world = saves.unpack(inner)
    if (world.seed, world.scenario.map, world.systems) != (beside.seed, beside.scenario.map, {}):
        raise ValueError(f"{name} is of another world")
    return world


def to_bytes(keepsake: Keepsake) -> bytes:
    file = io.BytesIO()
    with saves.writing(file) as archive:
        pack(archive, keepsake)
    return file.getvalue()


def read(file: Path | IO[bytes], origin: object) -> Game:
    """Any save will do. One made outside the game begins a story of its own."""
    story = twin = future = None
    with saves.reading(file, origin, MOST_UNPACKED_BYTES) as archive:
        world = saves.unpack(archive)
        if STORY in archive.namelist():
            story = Story.model_validate(json.loads(archive.read(STORY)))
        if story and story.forked is not None:
            twin = _detach(archive, TWIN, world)
        if END in archive.namelist():
            commands = _COMMANDS.validate_json(archive.read(COMMANDS_AHEAD))
            future = Future(commands, _detach(archive, END, world))
    return Game(_revive(world, origin), story, _revive(twin, origin) if twin else None, future)


def read_world(file: Path | IO[bytes], origin: object) -> World:
    """Only the world, of any size."""
    with saves.reading(file, origin, MOST_UNPACKED_BYTES) as archive:
        saved = saves.unpack(archive)
    _require_no_systems(saved, origin)
    return world_of(saved)


def _revive(saved: Snapshot, origin: object) -> World:
    _require_no_systems(saved, origin)
    require_playable(saved.scenario)
    commands = [(tick, command_in_tiles(it, saved.scenario.map)) for tick, it in saved.commands]
    return world_of(replace(saved, scenario=scenario_in_tiles(saved.scenario), commands=commands))


def _require_no_systems(saved: Snapshot, origin: object) -> None:
    if saved.systems:
        raise WildkinError(
            f"{origin}: needs the Python systems {', '.join(saved.systems)}, "
            "which the game can't run. Open it with wildkin.load."
        )
