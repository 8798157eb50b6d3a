"""The folder of autosaves: one file for each game."""

import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import time
from typing import Literal, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path
from pydantic import BaseModel

from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing, writing_to
from wildkin.records.archive import CARD, reading, writing
from wildkin.server.game import files
from wildkin.server.game.game import Game, Keepsake
from wildkin.server.protocol.replies.library import Stray
from wildkin.server.protocol.requests import GAME_ID

_SAVES = "*.wildkin"
_WON = "won.txt"
_MOST_CARD_BYTES = 2**20


class Card(BaseModel):
    """What the library shows of an autosave, kept in it so that the world needn't be read."""

    game: str
    scenario: str
    title: str | None
    outcome: Literal["playing", "won", "lost"] | None
    seed: str
    time: float
    population: int
    saved: float


class Survey(NamedTuple):
    cards: list[Card]  # of the autosaves
    strays: list[Stray]  # the other .wildkin files, each with why it isn't among them


def default_folder() -> Path:
    return Path(os.environ.get("WILDKIN_GAMES") or user_data_path("wildkin") / "games")


def new_game_id() -> str:
    return secrets.token_hex(6)


def card_of(game_id: str, keepsake: Keepsake) -> Card:
    world, ending = keepsake.world, keepsake.story.referee.ending
    tally, challenge = world.state.tally[0], world.scenario.challenge
    return Card(
        game=game_id,
        scenario=world.scenario.name,
        title=challenge.title if challenge else None,
        outcome=(ending.outcome if ending else "playing") if challenge else None,
        seed=str(world.seed),
        time=tally.tick * world.scenario.time.tick,
        population=tally.creatures,
        saved=time(),
    )


def write_game(path: Path, card: Card, keepsake: Keepsake) -> None:
    with replacing(path) as draft, writing(draft) as archive:
        files.pack(archive, keepsake)
        archive.writestr(CARD, card.model_dump_json())


def _read_card(path: Path) -> Card | None:
    """None for a save that is not an autosave."""
    with reading(path, _shown(path)) as archive:
        if CARD not in archive.namelist():
            return None
        member = archive.getinfo(CARD)
        if member.file_size > _MOST_CARD_BYTES:
            raise ValueError(f"{CARD} is not as an autosave has it")
        with archive.open(member) as file:  # a read of no size would unpack all there is
            return Card.model_validate_json(file.read(member.file_size))


def _shown(path: Path) -> str:
    """A file's name need not be valid Unicode, as a reply must."""
    return os.fsencode(path).decode(errors="replace")


def _id_for_stray(path: Path) -> str:
    """The same until the file changes, so that opening it twice makes one game."""
    return sha256(os.fsencode(f"{path.name} {path.stat().st_mtime_ns}")).hexdigest()[:12]


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._claims: dict[str, BaseFileLock] = {}

    def claim(self, game_id: str) -> None:
        """Keep other servers off a game, or each would save over the other's play."""
        if game_id in self._claims:
            return
        lock = FileLock(self._lock_path(game_id), timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise WildkinError(f"Game {game_id} is open in another Wildkin.") from None
        except OSError:  # then nothing can be saved here either, and the room says so
            return
        self._claims[game_id] = lock

    def release(self, game_id: str) -> None:
        if lock := self._claims.pop(game_id, None):
            lock.release()

    def won(self) -> set[str]:
        """The scenarios whose challenge was ever won, even if that game is gone."""
        with suppress(OSError):
            return set((self.folder / _WON).read_text("utf-8", "replace").splitlines())
        return set()

    def survey(self) -> Survey:
        cards, strays = [], []
        for path in sorted(self.folder.glob(_SAVES)):
            try:
                card = _read_card(path)
                if card and re.fullmatch(GAME_ID, path.stem):
                    cards.append(card.model_copy(update={"game": path.stem}))
                elif not os.path.lexists(self.path(game_id := _id_for_stray(path))):
                    cause = "was renamed or copied" if card else "is not an autosave"
                    note = f"{_shown(path)}: {cause}. It opens as a new game, and is left as it is."
                    strays.append(Stray(note=note, game=game_id))
            except WildkinError as error:
                strays.append(Stray(note=str(error), game=None))
            except OSError:  # it has just been removed
                continue
        return Survey(cards, strays)

    def write(self, card: Card, keepsake: Keepsake) -> None:
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.claim(card.game)  # in case the disk refused that too
            write_game(self.path(card.game), card, keepsake)
            if card.outcome == "won" and card.scenario not in (won := self.won()):
                with replacing(self.folder / _WON) as draft:
                    draft.write_text("\n".join(sorted({*won, card.scenario})), "utf-8")

    def read(self, game_id: str) -> Game:
        path = self._find(game_id)
        self.claim(game_id)
        try:
            return files.read(path, _shown(path))
        except WildkinError:
            self.release(game_id)  # a newer Wildkin may be able to open it
            raise

    def remove(self, game_id: str) -> None:
        self.claim(game_id)
        self.release(game_id)
        try:
            for path in filter(os.path.lexists, (self.path(game_id), self._lock_path(game_id))):
                path.unlink()
        except OSError as error:
            raise WildkinError(f"The autosave can't be deleted ({error.strerror}).") from error

    def path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.wildkin"

    def _find(self, game_id: str) -> Path:
        """The game's autosave, or else the stray that it is to begin from."""
        if os.path.lexists(self.path(game_id)):
            return self.path(game_id)
        for path in self.folder.glob(_SAVES):
            with suppress(OSError):
                if _id_for_stray(path) == game_id:
                    return path
        raise WildkinError(f"There is no game {game_id}. Choose one from the library.")

    def _lock_path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.lock"
