"""An autosave: a game's save, with a card that says what it holds, and its thumbnail."""

import io
import math
import os
from pathlib import Path
from time import time
from typing import Literal

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from pydantic import BaseModel

from wildkin.game import files
from wildkin.game.branches import GameSnapshot
from wildkin.runtime.files import replacing
from wildkin.runtime.tables import Array
from wildkin.storage import migration
from wildkin.storage.archive import CARD, MANIFEST, Contents, reading, writing

_MAX_CARD_BYTES = 2**20

PIXELS = 128  # along the longer side, which is twice as many as are shown
_MAX_MARKS = 100  # of each guild, and of plants
_TABLES = ("terrain", "elevation", "spawners", "creatures")
# As the page draws them, in art/colour.ts, stage/minimap.ts and stage/tokens.ts.
_INK, _PLANT, _GUILDS = "#4a3728", "#3f7a40", ("#fff6dc", "#e8ac45", "#e05a48")


class Card(BaseModel):
    """What the library shows of an autosave, kept in it so that the world needn't be read."""

    game: str
    name: str = ""  # format 1 has none
    scenario: str
    title: str | None
    outcome: Literal["playing", "won", "lost"] | None
    seed: str
    time: float
    population: int
    saved: float


def card_of(game_id: str, snapshot: GameSnapshot) -> Card:
    world, ending = snapshot.world, snapshot.story.referee.ending
    counters, challenge = world.state.counters[0], world.scenario.challenge
    return Card(
        game=game_id,
        name=snapshot.story.name,
        scenario=world.scenario.name,
        title=challenge.title if challenge else None,
        outcome=(ending.outcome if ending else "playing") if challenge else None,
        seed=str(world.seed),
        time=counters.tick * world.scenario.time.tick,
        population=counters.creatures,
        saved=time(),
    )


def write_game(path: Path, card: Card, snapshot: GameSnapshot, home: Path | None = None) -> None:
    with replacing(path) as draft, writing(draft) as archive:
        files.pack(archive, snapshot, home)
        archive.writestr(CARD, card.model_dump_json())


def read_card(path: Path) -> Card | None:
    """None for a save that is not an autosave."""
    with reading(path, shown(path)) as archive:
        if CARD not in archive.namelist():
            return None
        member = archive.getinfo(CARD)
        if member.file_size > _MAX_CARD_BYTES:
            raise ValueError(f"{CARD} is not as an autosave has it")
        with archive.open(member) as file:  # a read of no size would unpack all there is
            return Card.model_validate_json(file.read(member.file_size))


def shown(path: Path) -> str:
    """A file's name need not be valid Unicode, as a reply must."""
    return os.fsencode(path).decode(errors="replace")


def _png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


BLANK = _png(Image.new("RGBA", (1, 1)))


def thumbnail(path: Path) -> bytes:
    """Draw a saved world as a small PNG. This reads four tables, and none of the logs."""
    with reading(path, path) as archive:
        migration.upgrade(contents := Contents(archive))
        terrains = contents.document(MANIFEST)["scenario"]["terrain"]
        names = contents.document(MANIFEST)["names"]["terrain"]
        tiles, elevation, plants, creatures = (contents.take(f"state/{it}") for it in _TABLES)
        colours = np.array([ImageColor.getrgb(terrains[name]["colour"]) for name in names])
        scale = PIXELS / max(tiles.shape)
        picture = _land(colours[tiles], elevation, scale)
        # The fewer there are, the larger, so that a garden shows each one and a herd hides no land.
        radius = float(np.clip(20 / math.sqrt(1 + len(creatures) + len(plants)), 1, 3.5))
        _mark(picture, plants, scale, radius, _PLANT, None)
        for guild, colour in enumerate(_GUILDS):
            members = creatures[creatures["guild"] == guild]
            _mark(picture, members, scale, radius, colour, _INK if radius > 2 else None)
    return _png(picture)


def _land(colours: Array, elevation: Array, scale: float) -> Image.Image:
    """Higher ground is lighter."""
    shaded = colours * (0.85 + 0.2 * elevation[..., None])
    picture = Image.fromarray(shaded.clip(0, 255).astype(np.uint8))
    width, height = (math.ceil(tiles * scale) for tiles in picture.size)
    return picture.resize((width, height), Image.Resampling.BILINEAR)


def _mark(
    picture: Image.Image, rows: Array, scale: float, radius: float, fill: str, outline: str | None
) -> None:
    pen, shown = ImageDraw.Draw(picture), rows[:: 1 + len(rows) // _MAX_MARKS]
    for x, y in zip(shown["x"].tolist(), shown["y"].tolist(), strict=True):
        pen.circle((x * scale, y * scale), radius, fill, outline)
