"""The folder of autosaves: one file for each game."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from time import time
from zipfile import BadZipFile, ZipFile

from platformdirs import user_data_path

from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing
from wildkin.records import saves
from wildkin.server.game import files
from wildkin.server.game.game import Game, Keepsake
from wildkin.server.protocol.replies import GameCard

_CARD = "card.json"


def default_folder() -> Path:
    return Path(os.environ.get("WILDKIN_GAMES") or user_data_path("wildkin") / "games")


def new_game_id() -> str:
    return secrets.token_hex(6)


def card_of(game_id: str, keepsake: Keepsake) -> GameCard:
    world, ending = keepsake.world, keepsake.story.referee.ending
    tally, challenge = world.state.tally[0], world.scenario.challenge
    return GameCard(
        game=game_id,
        scenario=world.scenario.name,
        title=challenge.title if challenge else None,
        outcome=(ending.outcome if ending else "playing") if challenge else None,
        seed=str(world.seed),
        time=tally.tick * world.scenario.time.tick,
        population=tally.creatures,
        saved=time(),
    )


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def cards(self) -> list[GameCard]:
        """Files that are not games' autosaves are passed over."""
        cards = []
        for path in self.folder.glob(f"{'[0-9a-f]' * 12}.wildkin"):
            with suppress(OSError, BadZipFile, KeyError, ValueError), ZipFile(path) as archive:
                card = GameCard.model_validate_json(archive.read(_CARD))
                cards.append(card.model_copy(update={"game": path.stem}))
        return cards

    def write(self, card: GameCard, keepsake: Keepsake) -> None:
        with suppress(OSError):  # the write then fails, and says why
            self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self._path(card.game)) as draft, saves.writing(draft) as archive:
            files.pack(archive, keepsake)
            archive.writestr(_CARD, card.model_dump_json())

    def read(self, game_id: str) -> Game:
        if not self._path(game_id).exists():
            raise WildkinError(f"There is no game {game_id}. Choose one from the library.")
        return files.read(self._path(game_id), f"The autosave of game {game_id}")

    def remove(self, game_id: str) -> None:
        try:
            self._path(game_id).unlink(missing_ok=True)
        except OSError as error:
            raise WildkinError(f"The autosave can't be deleted ({error.strerror}).") from error

    def _path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.wildkin"
