"""A game's file: a world's save, with the story and the twin's save attached."""

import io
import json
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from wildkin.core.errors import WildkinError
from wildkin.records import saves
from wildkin.records.snapshot import Snapshot
from wildkin.server.game.game import Game, Keepsake, require_playable
from wildkin.server.game.story import Story
from wildkin.world import World

STORY = "game.json"
TWIN = "twin.wildkin"
MOST_UNPACKED_BYTES = 2**30


def pack(archive: ZipFile, keepsake: Keepsake) -> None:
    saves.pack(archive, keepsake.world)
    archive.writestr(STORY, keepsake.story.model_dump_json())
    if keepsake.twin:
        file = io.BytesIO()
        with saves.writing(file) as inner:
            saves.pack(inner, keepsake.twin)
        archive.writestr(TWIN, file.getvalue())


def to_bytes(keepsake: Keepsake) -> bytes:
    file = io.BytesIO()
    with saves.writing(file) as archive:
        pack(archive, keepsake)
    return file.getvalue()


def read(file: Path | IO[bytes], origin: object) -> Game:
    """Any save will do. One made outside the game begins a story of its own."""
    story = twin = None
    with saves.reading(file, origin, MOST_UNPACKED_BYTES) as archive:
        world = saves.unpack(archive)
        if STORY in archive.namelist():
            story = Story.model_validate(json.loads(archive.read(STORY)))
        if story and story.forked is not None:
            twin_file = io.BytesIO(archive.read(TWIN))
            with saves.reading(twin_file, TWIN, MOST_UNPACKED_BYTES) as inner:
                twin = saves.unpack(inner)
    return Game(_revive(world, origin), story, _revive(twin, origin) if twin else None)


def _revive(saved: Snapshot, origin: object) -> World:
    if saved.systems:
        raise WildkinError(
            f"{origin}: needs the Python systems {', '.join(saved.systems)}, "
            "which the game can't run. Open it with wildkin.load."
        )
    require_playable(saved.scenario)
    return World._of(saved)
