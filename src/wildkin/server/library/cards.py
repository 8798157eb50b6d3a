"""An autosave: a game's save, with a card that says what it holds."""

import os
from pathlib import Path
from time import time
from typing import Literal

from pydantic import BaseModel

from wildkin.game import files
from wildkin.game.branches import GameSnapshot
from wildkin.runtime.files import replacing
from wildkin.storage.archive import CARD, reading, writing

_MAX_CARD_BYTES = 2**20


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
