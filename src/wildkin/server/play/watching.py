"""`play --watch`: as a scenario's file is saved, its changes go to the worlds made from it."""

import logging
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

from wildkin.commands import Configure
from wildkin.game.game import Game, require_playable
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.differences import overrides_between
from wildkin.scenario.in_tiles import scenario_in_tiles
from wildkin.scenario.loader import resolve
from wildkin.scenario.schema import Scenario
from wildkin.server.library.autosaves import stamp
from wildkin.server.play.game_room import GameRoom
from wildkin.server.play.lobby import Lobby

POLL_SECONDS = 0.25
_POLLS_A_RETRY = 8  # of a bad scenario, whose fault may be in a file that is not yet watched
_KEYS_NAMED = 6

log = logging.getLogger(__name__)


class Watched(NamedTuple):
    source: str
    overrides: Mapping[str, Any]  # those of --set, which stay on top


class _Edit(NamedTuple):
    """A version of the file, with the command that brought a world up to it."""

    tick: int
    command: Configure
    scenario: Scenario


class Watcher:
    """It polls by path, so an editor may save by renaming."""

    def __init__(self, watched: Watched, lobby: Lobby) -> None:
        assert lobby.opening
        assert lobby.opening.scenario
        self._watched, self._lobby = watched, lobby
        self._latest = scenario_in_tiles(lobby.opening.scenario)
        self._by_origin = {lobby.opening.origin: self._latest}
        self._edits: dict[str, list[_Edit]] = {}  # by game
        self._paths = [Path(watched.source)]
        self._seen: object = []  # the files' stamps at the last poll
        self._read: object = None  # and when they were last read
        self._polls = 0  # since then
        self._fault: str | None = None  # in the files
        self._told: set[str] = set()  # since they were last saved
        self._visited: dict[str, str | None] = {}  # likewise: each game's fault, by its id

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._run, args=[is_over := Event()], name="watcher", daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def _run(self, is_over: Event) -> None:
        while not is_over.wait(POLL_SECONDS):
            try:
                self.poll()
            except Exception:
                log.exception("The scenario's changes could not be applied.")

    def poll(self) -> None:
        """Files are read once they have stood still for a poll, as one may be half written."""
        before, self._seen = self._seen, self._stamps()
        self._polls += 1
        is_due = self._seen != self._read or (self._fault and self._polls >= _POLLS_A_RETRY)
        if is_due and self._seen == before:
            self._reload()
        rooms = list(self._lobby.rooms.copy().values())
        for room in rooms:  # one that was closed and reopened is a new object
            room.file_fault = self._visited.get(room.id, room.file_fault)
        visits = [(room, self._visit(room)) for room in rooms if room.id not in self._visited]
        for room, done in visits:
            if done and isinstance(done.exception(), WildkinError):  # it has just closed
                continue
            self._visited[room.id] = room.file_fault
            if done:
                self._tell(done.result())

    def _stamps(self) -> list[tuple[int, ...]]:
        return [stamp(path) for path in self._paths]

    def _reload(self) -> None:
        is_saved, self._read, self._polls = self._seen != self._read, self._seen, 0
        try:
            resolved, fault = resolve(*self._watched), None
            require_playable(resolved.scenario)
        except WildkinError as error:
            fault = f"Not applied: {error}"
        if self._stamps() != self._seen or (fault == self._fault and not is_saved):
            return
        self._fault, self._told, self._visited = fault, set(), {}
        if fault:
            self._tell(fault)
            return
        # If these are other files, their stamps differ, and they are read once more.
        self._paths = [it.file for it in resolved.layers if it.file]
        self._latest = scenario_in_tiles(resolved.scenario)
        self._by_origin[self._lobby.revise(resolved.scenario).origin] = self._latest

    def _visit(self, room: GameRoom) -> Future[str | None] | None:
        first = self._by_origin.get(self._lobby.owners.record(room.id).origin or "")
        return room.submit(partial(self._bring_up, room, first)) if first else None

    def _tell(self, news: str | None) -> None:
        if news and news not in self._told:
            self._told.add(news)
            print(news, file=sys.stderr, flush=True)

    def _bring_up(self, room: GameRoom, first: Scenario) -> str | None:
        """Runs on the room's thread, while this one waits. Returns what to tell the terminal."""
        room.file_fault = self._fault
        if self._fault:
            return None
        game, edits = room.game, self._edits.setdefault(room.id, [])
        old = next((it.scenario for it in reversed(edits) if _has_had(game, it)), first)
        try:
            if not (overrides := overrides_between(old, self._latest, game.world.scenario)):
                return None
            game.apply(self, command := Configure(overrides=overrides))
        except WildkinError as error:
            cause = str(error).removeprefix("override: ")
            room.file_fault = f"Not applied: {self._watched.source}: {cause}"
            return room.file_fault
        edits.append(_Edit(game.world.tick, command, self._latest))
        keys, more = ", ".join([*overrides][:_KEYS_NAMED]), len(overrides) - _KEYS_NAMED
        return f"Applied {self._watched.source}: {keys}" + f" and {more:,} more" * (more > 0)


def _has_had(game: Game, edit: _Edit) -> bool:
    """Undo or a rewind takes an edit out of the world's log, and the next save gives it again."""
    commands = game.world.journal.commands
    return edit.tick < commands.complete_from or any(
        entry == (edit.tick, edit.command) for entry in commands
    )
