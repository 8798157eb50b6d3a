"""A game's file: a world's save, with its story attached, and any twin and future."""

import io
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from wildkin.engine.build import build_model
from wildkin.engine.params import Model
from wildkin.game.branches import GameSnapshot
from wildkin.game.game import Game, require_playable
from wildkin.game.story import Story
from wildkin.game.timeline import Future
from wildkin.game.twin import Revive
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.in_tiles import command_in_tiles, scenario_in_tiles
from wildkin.simulation import Simulation
from wildkin.storage import saves, whole_logs
from wildkin.storage.archive import (
    COMMANDS_AHEAD,
    FUTURE,
    MANIFEST,
    STORY,
    TWIN,
    Contents,
    reading,
    write_json,
    writing,
)
from wildkin.storage.log_invariants import in_order
from wildkin.storage.snapshot import Snapshot
from wildkin.tick import FEATURES

MAX_LOG_BYTES = 64 * 2**20  # of each log in a downloaded save, so that it can be uploaded again


def require_sound(snapshot: GameSnapshot, model: Model) -> None:
    """A file with any broken world wouldn't open again. `model` is that of the main world."""
    saves.require_sound(model, snapshot.world)
    for other in (snapshot.twin, snapshot.future.end if snapshot.future else None):
        if other:  # its rules may differ
            own_model = build_model(FEATURES, other.scenario, other.names, other.seed)
            saves.require_sound(own_model, other)


def pack(archive: ZipFile, snapshot: GameSnapshot, home: Path | None = None) -> None:
    """Write a game. Its older log rows stay in chunks in `home`, or with none, go in the zip."""
    future = snapshot.future
    worlds = {"": snapshot.world, TWIN: snapshot.twin, FUTURE: future.end if future else None}
    for folder, saved in worlds.items():
        if saved and home:
            saves.pack(archive, saved, folder)
            whole_logs.write_index(archive, saved, folder, home)
        elif saved:
            share = MAX_LOG_BYTES // sum(map(bool, worlds.values()))
            saves.pack(archive, whole_logs.gathered(saved, share), folder)
    write_json(archive, STORY, snapshot.story.model_dump_json().encode())
    if future:
        write_json(archive, COMMANDS_AHEAD, saves.command_list().dump_json(future.commands))


def to_bytes(snapshot: GameSnapshot) -> bytes:
    file = io.BytesIO()
    with writing(file) as archive:
        pack(archive, snapshot)
    return file.getvalue()


def without_systems(saved: Snapshot) -> Simulation:
    if saved.systems:
        raise WildkinError(
            f"needs the Python systems {', '.join(saved.systems)}. "
            "Start Wildkin with --systems FILE.py, with the file that has them."
        )
    return Simulation.from_snapshot(saved)


def read(file: Path | IO[bytes], origin: object, revive: Revive = without_systems) -> Game:
    """Any save will do. One made outside the game begins a story of its own."""
    story = twin = future = None
    with reading(file, origin) as archive:
        contents = Contents(archive)
        world = saves.unpack(contents)
        if contents.has_document(STORY):
            story = Story.model_validate(contents.document(STORY))
        if contents.has_document(TWIN + MANIFEST):
            twin = _beside(world, archive, TWIN)
        if (twin is None) != (story is None or story.forked is None):
            raise ValueError("it has lost its twin, or the twin's story")
        if contents.has_document(COMMANDS_AHEAD) or contents.has_document(FUTURE + MANIFEST):
            commands = saves.command_list().validate_python(contents.document(COMMANDS_AHEAD))
            future = Future(commands, _beside(world, archive, FUTURE))
            if not in_order(world.tick, *(tick for tick, _ in commands), future.end.tick):
                raise ValueError("its future is out of order")
        indexes = {
            folder: whole_logs.read_index(Contents(archive, folder), file)
            for folder in ("", TWIN, FUTURE)
            if isinstance(file, Path)
        }

    def revived(saved: Snapshot, folder: str) -> Simulation:
        it = _revived(_in_tiles(saved), origin, revive)
        whole_logs.keep_whole(it.engine, it.journal, indexes.get(folder))
        return it

    if future:
        future = future._replace(end=revived(future.end, FUTURE).snapshot())
    return Game(revived(world, ""), story, revived(twin, TWIN) if twin else None, future, revive)


def _beside(world: Snapshot, archive: ZipFile, folder: str) -> Snapshot:
    other = saves.unpack(Contents(archive, folder))
    if (other.seed, other.scenario.map, other.systems) != (
        world.seed,
        world.scenario.map,
        world.systems,
    ):
        raise ValueError(f"{folder} is of another world")
    return other


def read_world(
    file: Path | IO[bytes], origin: object, revive: Revive = without_systems
) -> Simulation:
    """Read a save's world without its game, so that its map may be of any size."""
    with reading(file, origin) as archive:
        saved = saves.unpack(Contents(archive))
    return _revived(saved, origin, revive)


def _in_tiles(saved: Snapshot) -> Snapshot:
    require_playable(saved.scenario)
    commands = [(tick, command_in_tiles(it, saved.scenario.map)) for tick, it in saved.commands]
    return replace(saved, scenario=scenario_in_tiles(saved.scenario), commands=commands)


def _revived(saved: Snapshot, origin: object, revive: Revive) -> Simulation:
    try:
        return revive(saved)
    except WildkinError as error:
        raise WildkinError(f"{origin}: {error}") from error
