"""The folder of games: ID.wildkin is a game's autosave, and the folder ID has its other files."""

import logging
import os
import re
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from wildkin.game import files
from wildkin.game.branches import Branch, GameSnapshot, Way
from wildkin.game.game import Game
from wildkin.game.names import unused_name, world_name
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import WriteError, writing_to
from wildkin.server.library.backups import Backups, loss_in_words
from wildkin.server.library.branch_files import BranchFiles
from wildkin.server.library.cards import (
    BLANK,
    Card,
    card_of,
    read_card,
    shown,
    thumbnail,
    write_game,
)
from wildkin.server.library.owners import Owners
from wildkin.server.protocol.calls import NoSuchGameError
from wildkin.server.protocol.replies import Stray
from wildkin.server.protocol.requests import GAME_ID
from wildkin.server.systems import NO_SYSTEMS, ServedSystems
from wildkin.storage import whole_logs
from wildkin.storage.archive import DamagedError

_SAVES = "*.wildkin"

log = logging.getLogger(__name__)


class InUseError(WildkinError):
    """Another server has the game open."""


class Survey(NamedTuple):
    cards: list[Card]  # of the autosaves
    strays: list[Stray]  # the other .wildkin files, each with why it isn't among them


def default_folder() -> Path:
    return Path(os.environ.get("WILDKIN_GAMES") or user_data_path("wildkin") / "games")


def new_game_id() -> str:
    return secrets.token_hex(6)


def no_such_game(game_id: str) -> WildkinError:
    return NoSuchGameError(f"There is no game {game_id}. Choose one from the library.")


def _id_for_stray(path: Path) -> str:
    """The id stays until the file changes, so that opening the file twice makes one game."""
    return sha256(os.fsencode(f"{path.name} {path.stat().st_mtime_ns}")).hexdigest()[:12]


def stamp(path: Path) -> tuple[int, ...]:
    """Return a value that changes whenever the file does."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return ()


class AutosaveStore:
    def __init__(self, folder: Path, systems: ServedSystems = NO_SYSTEMS) -> None:
        self.folder, self.owners, self.systems = folder, Owners(folder), systems
        self._claims: dict[str, BaseFileLock] = {}
        self._listed: dict[Path, tuple[tuple[int, ...], Card | Stray]] = {}
        self._reserved: dict[str, str] = {}
        self._naming = Lock()
        self.losses: dict[str, str] = {}  # by game, in words, until its autosave is written again

    def claim(self, game_id: str) -> None:
        """Keep other servers off a game, or each would save over the other's play."""
        if game_id in self._claims:
            return
        lock = FileLock(self._lock_path(game_id), timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise InUseError(f"Game {game_id} is open in another Wildkin.") from None
        except OSError:  # then nothing can be saved here either, and the room says so
            return
        self._claims[game_id] = lock

    def release(self, game_id: str) -> None:
        if lock := self._claims.pop(game_id, None):
            lock.release()

    def survey(self) -> Survey:
        """List the folder's saves. Only files that have changed are read again."""
        paths = set(self.folder.glob(_SAVES))
        missing = {self.path(it.name) for it in self.folder.glob("*/")} - paths
        paths |= {path for path in missing if self._has_backups(path.stem)}
        listed = {}
        for path in sorted(paths):
            now, known = stamp(path), self._listed.get(path)
            with suppress(OSError):  # it has just been removed
                listed[path] = known if known and known[0] == now else (now, self._entry(path))
        # One that can't be read is tried again, as it may only have been locked.
        self._listed = {path: it for path, it in listed.items() if it[1].game}
        cards = [it for _, it in listed.values() if isinstance(it, Card)]
        strays = [it for _, it in listed.values() if isinstance(it, Stray)]
        opened = {card.game for card in cards}
        return Survey(cards, [it for it in strays if it.game not in opened])

    def _entry(self, path: Path) -> Card | Stray:
        try:
            if re.fullmatch(GAME_ID, path.stem) and (card := self.card(path.stem)):
                return card
            cause = "was renamed or copied" if read_card(path) else "is not an autosave"
        except WildkinError as error:
            return Stray(note=str(error), game=None)
        note = f"{shown(path)}: {cause}. It opens as a new game, and is left as it is."
        return Stray(note=note, game=_id_for_stray(path))

    def card(self, game_id: str) -> Card | None:
        """Return None for a plain save. For a damaged card, make one from the copy that opens."""
        with suppress(WildkinError):
            if card := read_card(self.path(game_id)):
                name = card.name or world_name(game_id)
                return card.model_copy(update={"game": game_id, "name": name})
            if not self._has_backups(game_id):
                return None
        path, game = self._newest_that_opens(game_id)
        return card_of(game_id, game.snapshot()).model_copy(update={"saved": path.stat().st_mtime})

    def reserve_name(self, game_id: str, wanted: str) -> str:
        """A name for a new game that no other has, even among those yet to be written."""
        with self._naming:
            names = {card.game: card.name for card in self.survey().cards} | self._reserved
            names.pop(game_id, None)
            name = self._reserved[game_id] = unused_name(wanted, set(names.values()))
            return name

    def note_name(self, game_id: str, name: str) -> None:
        """Keep a game's new name from other games, as its autosave may not be written yet."""
        with self._naming:
            self._reserved[game_id] = name

    def picture(self, game_id: str) -> bytes:
        """Draw a game's autosave, or else a backup. A game never saved has a blank picture."""
        for path in (self.path(game_id), *self._backups(game_id).paths()):
            with suppress(WildkinError):
                return thumbnail(path)
        return BLANK

    def write(
        self, card: Card, snapshot: GameSnapshot, aside: Collection[tuple[Way, Branch]] = ()
    ) -> None:
        backups, branches = self._backups(card.game), BranchFiles(self.folder_of(card.game))
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.claim(card.game)  # in case the disk refused that too
            if card.game in self.losses:
                backups.keep_damaged()
            else:
                with suppress(OSError, WriteError):  # the autosave matters more
                    backups.keep_outgoing()
            branches.write(aside)
            write_game(self.path(card.game), card, snapshot, self.folder_of(card.game))
            branches.prune(aside)
            self.losses.pop(card.game, None)
            with suppress(OSError):
                backups.thin()
            whole_logs.prune(self.folder_of(card.game), self.path(card.game))
            if not backups.paths():
                self.back_up(card.game)
            self.owners.flush()  # anything that the disk refused earlier
            if card.outcome == "won":
                self.owners.note_win(card.game, card.scenario)

    def back_up(self, game_id: str) -> None:
        """Copy an autosave that may be the last for a long while, so that damage costs no play."""
        backups = self._backups(game_id)
        with suppress(OSError, WriteError):
            backups.keep_copy()
            backups.thin()

    def read(self, game_id: str) -> Game:
        """This changes no file. If the game opens from a backup, `losses` says what that cost."""
        autosave = self.path(game_id)
        is_game = os.path.lexists(autosave) or self._has_backups(game_id)
        stray = None if is_game else self._stray(game_id)
        self.claim(game_id)
        try:
            if stray:
                return files.read(stray, shown(stray), self.systems.revive)
            path, game = self._newest_that_opens(game_id)
        except WildkinError:
            self.release(game_id)  # a newer Wildkin may be able to open it
            raise
        self.losses.pop(game_id, None)
        if path != autosave:
            self.losses[game_id] = loss_in_words(autosave, path, game.world.time)
            log.warning("%s: %s", shown(autosave), self.losses[game_id])
        BranchFiles(self.folder_of(game_id)).give_to(game, self.systems.revive)
        game.is_saved = True
        return game

    def _newest_that_opens(self, game_id: str) -> tuple[Path, Game]:
        """Only damage is passed over: not a newer format, nor a file that is locked."""
        autosave, backups = self.path(game_id), self._backups(game_id).paths()
        damage = []
        for path in [autosave, *backups] if autosave.exists() or not backups else backups:
            try:
                game = files.read(path, shown(path), self.systems.revive)
            except DamagedError as error:
                damage.append(error)
            else:
                game.story.name = game.story.name or world_name(game_id)
                return path, game
        raise damage[0]

    def remove(self, game_id: str) -> None:
        self.claim(game_id)
        self.release(game_id)
        self.losses.pop(game_id, None)
        self._reserved.pop(game_id, None)
        # The backups go first, or a kill half way would bring the game back as it once was.
        paths = (*self._backups(game_id).paths(), self.path(game_id), self._lock_path(game_id))
        try:
            for path in filter(os.path.lexists, paths):
                path.unlink()
            if self.folder_of(game_id).is_dir():
                shutil.rmtree(self.folder_of(game_id))
        except OSError as error:
            raise WildkinError(f"The autosave can't be deleted ({error.strerror}).") from error
        self.owners.forget(game_id)

    def path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.wildkin"

    def folder_of(self, game_id: str) -> Path:
        return self.folder / game_id

    def _backups(self, game_id: str) -> Backups:
        return Backups(self.path(game_id), self.folder_of(game_id))

    def _has_backups(self, game_id: str) -> bool:
        return bool(re.fullmatch(GAME_ID, game_id) and self._backups(game_id).paths())

    def _stray(self, game_id: str) -> Path:
        """The file that this game is to begin from."""
        for path in self.folder.glob(_SAVES):
            with suppress(OSError):
                if _id_for_stray(path) == game_id:
                    return path
        raise no_such_game(game_id)

    def _lock_path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.lock"
