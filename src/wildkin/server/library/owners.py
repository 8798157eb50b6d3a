"""Whose each game is, who else may play it, and what is kept of each player."""

import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from time import time

from pydantic import BaseModel, ValidationError

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import write_private
from wildkin.server.identity import HOST
from wildkin.server.library.cards import Card

_RECORD = "owner.json"

log = logging.getLogger(__name__)


class Record(BaseModel):
    """What is kept beside a game's autosave. A game that has none is the host's."""

    owner: str = HOST
    origin: str | None = None  # a hash of the scenario or save that it began from
    was_joined: bool = True
    opened: dict[str, float] = {}  # when its owner and each of its guests last joined it
    invite: str | None = None  # the secret of its link, while it is shared


class Owners:
    """Any thread may use this class. A write that fails is kept in memory, and retried."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._records: dict[str, Record] = {}
        self._unwritten: dict[Path, str] = {}
        self._roll_path = folder / "players" / "roll.txt"
        self._roll = [HOST, *_lines(self._roll_path)]

    def record(self, game_id: str) -> Record:
        if game_id not in self._records:
            path = self._folder / game_id / _RECORD
            try:
                with suppress(OSError):
                    self._records.setdefault(game_id, Record.model_validate_json(path.read_bytes()))
            except ValidationError:
                self._records.setdefault(game_id, Record())
                log.warning("%s: is damaged, so that world is the host's, who can share it.", path)
        return self._records.get(game_id) or Record()

    def reread(self, game_id: str) -> None:
        """Another `play` on the folder may have changed a game that is not open here."""
        with self._lock:
            if self._folder / game_id / _RECORD not in self._unwritten:
                self._records.pop(game_id, None)

    def may_play(self, player: str, game_id: str) -> bool:
        record = self.record(game_id)
        return player in (HOST, record.owner) or player in record.opened

    def may_manage(self, player: str, game_id: str) -> bool:
        """Whether they may delete it and share it, as its guests may not."""
        return player in (HOST, self.record(game_id).owner)

    def opened(self, player: str, card: Card) -> float:
        return self.record(card.game).opened.get(player, card.saved)

    def owned(self, player: str, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if self.record(card.game).owner == player]

    def in_order(self, player: str, cards: Iterable[Card]) -> list[Card]:
        """Return the games that a player may play: their own first, and the latest joined first."""
        return sorted(
            (card for card in cards if self.may_play(player, card.game)),
            key=lambda it: (self.record(it.game).owner != player, -self.opened(player, it)),
        )

    def label(self, player: str) -> str:
        """Players are numbered in the order of their first worlds."""
        if player == HOST:
            return "Host"
        return f"Player {self._roll.index(player)}" if player in self._roll else "New player"

    def own(self, player: str, game_id: str, origin: str | None) -> None:
        """Give a player a game that has just been made, as their latest."""
        with self._changing(game_id) as record:
            record.owner, record.origin, record.was_joined = player, origin, False
            record.opened[player] = time()
            if player not in self._roll:
                self._roll = list(
                    dict.fromkeys([HOST, *_lines(self._roll_path), *self._roll, player])
                )
                self._unwritten[self._roll_path] = "\n".join(self._roll[1:])

    def note_joining(self, player: str, game_id: str) -> None:
        with self._changing(game_id) as record:
            record.was_joined = True
            if player == record.owner or player in record.opened:  # else the host is looking in
                record.opened[player] = time()

    def share(self, game_id: str, is_shared: bool) -> str | None:
        """Returns the invite. When sharing stops, its guests lose the game."""
        with self._changing(game_id) as record:
            record.invite = (record.invite or secrets.token_urlsafe(12)) if is_shared else None
            if not is_shared:
                record.opened = {
                    who: at for who, at in record.opened.items() if who == record.owner
                }
            return record.invite

    def admit(self, player: str, game_id: str, invite: str) -> None:
        """Make a player a guest of a game, if this is its invite."""
        if self.record(game_id).invite and not self.may_play(player, game_id):
            with self._changing(game_id) as record:
                if record.invite and secrets.compare_digest(ascii(invite), ascii(record.invite)):
                    record.opened[player] = time()

    def dismiss(self, guest: str, game_id: str) -> None:
        with self._changing(game_id) as record:
            record.opened.pop(guest, None)

    def forget(self, game_id: str) -> None:
        """Drop the record of a game whose folder has been deleted."""
        with self._lock:
            self._records.pop(game_id, None)
            self._unwritten.pop(self._folder / game_id / _RECORD, None)

    def won(self, player: str) -> set[str]:
        """The scenarios whose challenge they ever won, even if that game is gone."""
        return set(_lines(self._won_path(player)))

    def note_win(self, game_id: str, scenario: str) -> None:
        with self._lock:
            owner = self.record(game_id).owner
            if scenario not in (won := self.won(owner)):
                write_private(self._won_path(owner), "\n".join(sorted({*won, scenario})))

    def flush(self) -> None:
        with self._lock:
            for path, text in list(self._unwritten.items()):
                with suppress(WildkinError):  # the autosaves fail too, and tell the player
                    write_private(path, text)
                    del self._unwritten[path]

    @contextmanager
    def _changing(self, game_id: str) -> Iterator[Record]:
        """Yields a copy, so that a reader never sees half of a change."""
        with self._lock:
            yield (record := self.record(game_id).model_copy(deep=True))
            if record != self._records.get(game_id):
                self._records[game_id] = record
                self._unwritten[self._folder / game_id / _RECORD] = record.model_dump_json()
        self.flush()

    def _won_path(self, player: str) -> Path:
        return self._folder / ("won.txt" if player == HOST else f"players/{player}-won.txt")


def _lines(path: Path) -> list[str]:
    with suppress(OSError):
        return path.read_text("utf-8", "replace").splitlines()
    return []
