"""A player's game while it is open: its clock, its players and its autosaves."""

import logging
import math
import os
from collections.abc import Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from time import perf_counter

from wildkin.engine.params import Model
from wildkin.game.branches import Branch, GameSnapshot, Way
from wildkin.game.files import require_sound
from wildkin.game.game import Game
from wildkin.game.names import world_name
from wildkin.game.skip import Skip
from wildkin.lab.output.rescue import rescue
from wildkin.runtime.errors import InvariantError, WildkinError
from wildkin.server.clock import Clock, Speed
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import Card, card_of, write_game
from wildkin.server.room import TICKS_HEAD_START, Room, one_slice
from wildkin.server.systems import take_failure
from wildkin.server.turns import TURNS, Turns

AUTOSAVE_SECONDS = 15
AUTOSAVE_BYTES = 2_000_000  # a larger one is written less often in proportion, to spare the disk
MAX_SLOWDOWN = 8
_WRITERS = Turns(1)  # a class begins together, so its autosaves all fall due together

log = logging.getLogger(__name__)


def seconds_between(autosave_bytes: int) -> float:
    return AUTOSAVE_SECONDS * min(max(1, autosave_bytes / AUTOSAVE_BYTES), MAX_SLOWDOWN)


class GameRoom(Room):
    """The world runs only while someone watches it, so that no one comes back to ruins."""

    def __init__(self, game_id: str, game: Game, store: AutosaveStore) -> None:
        self.id, self.game, self._store = game_id, game, store
        self.clock = Clock(game.world.scenario.time.tick)
        self.skip: Skip | None = None
        # It is shown until the world runs again.
        self._notice = store.losses.get(game_id) or take_failure(game.world)
        self.file_fault: str | None = None  # why the watched file's last change was not applied
        if game.story.paused or game.timeline.is_rewound or game.has_just_ended or self._notice:
            self.clock.set(0)
        self.players: set[Hashable] = set()
        self._watchers: set[Hashable] = set()
        self.save_failure: str | None = None
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._saved_at, self.autosave_seconds = perf_counter(), float(AUTOSAVE_SECONDS)
        store.claim(game_id)
        if game.is_saved and (card := store.card(game_id)):
            self.card = card
        else:
            game.story.name = store.reserve_name(game_id, game.story.name or world_name(game_id))
            self._save()
        super().__init__(game_id)

    @property
    def warning(self) -> str | None:
        trouble = self.save_failure or (None if self.clock.speed else self._notice)
        return " ".join(filter(None, (trouble, self.file_fault))) or None

    def close(self) -> None:
        """Returns once the game is saved, if need be in another folder."""
        super().close()
        self.wait_for_autosave()
        if not self.game.is_saved:
            self._save()
        self._writer.shutdown()
        if self.save_failure:
            log.warning("The last autosave of game %s failed. %s", self.id, self._rescue())
        elif self._writing:
            self._store.back_up(self.id)
        self._store.release(self.id)

    def wait_for_autosave(self) -> None:
        if self._writing:
            self._writing.result()

    def _rescue(self) -> str:
        try:
            snapshot = self.game.snapshot()
            require_sound(snapshot, self.game.world.engine.model)
            return rescue(lambda path: write_game(path, self.card, snapshot))
        except WildkinError as error:  # no folder would help, and other rooms have yet to close
            return f"{error} {self._what_is_kept()}"

    def _what_is_kept(self) -> str:
        if os.path.lexists(path := self._store.path(self.id)):
            return f"Its last good autosave is kept as {path}, without the play since then."
        return "It has no earlier autosave."

    # The rest runs on the room's own thread.

    def enter(self, player: Hashable, is_watching: bool = True) -> None:
        """When the first watcher arrives, the world slows to at most real time."""
        if player in self.players:
            return
        if not self._watchers:
            self.skip = None
            self.clock.set(1 if self.clock.speed == "top" else min(self.clock.speed, 1))
        self.players.add(player)
        self.watch(player, is_watching)
        if self.id in self._store.losses:  # someone has been told, so the damage can be put aside
            self._save()

    def watch(self, player: Hashable, is_watching: bool) -> None:
        if not self._watchers:  # the time that it stood still is not owed
            self.clock.set(self.clock.speed)
        (self._watchers.add if is_watching else self._watchers.discard)(player)

    def set_speed(self, speed: Speed) -> None:
        self.clock.set(speed)
        self.skip = None
        if self.game.story.paused != (is_paused := speed == 0):
            self.game.story.paused, self.game.is_saved = is_paused, False
            if is_paused:  # the player may well be about to switch off
                self._saved_at = -math.inf

    def skip_ahead(self) -> None:
        self.set_speed("top")
        self.skip = Skip(self.game)

    def advance(self, ticks: int, skip: Skip | None = None) -> int:
        """Run ticks for a slice, and return how many ran. A system that fails pauses the game."""
        game, is_over, self._notice = self.game, one_slice(), None

        def should_stop() -> bool:
            self._notice = take_failure(game.world, game.twin)
            return self._notice is not None or is_over()

        take_failure(game.world, game.twin)  # of a replay, which was told the first time
        ran = (skip or game).advance(ticks, should_stop)
        if self._notice:
            log.warning("%s", self._notice)
            self.set_speed(0)
        return ran

    def step(self, ticks: int) -> Iterator[None]:
        """Run the ticks a slice at a time. Stop early if a challenge ends or a system fails."""
        self.set_speed(0)
        while ticks:
            ticks -= self.advance(ticks)
            if self.game.has_just_ended or self._notice:
                return
            yield

    def rename(self, name: str) -> None:
        """An empty name restores the world's default name."""
        name = " ".join(name.split()) or world_name(self.id)
        if name != self.game.story.name:
            self.game.story.name = name
            self._store.note_name(self.id, name)
            self._save()

    def leave(self, player: Hashable) -> None:
        self.players.discard(player)
        self._watchers.discard(player)
        self.game.leave(player)
        if not self.game.is_saved:
            self._save()

    def _wait(self) -> float:
        return self.clock.wait() if self._watchers else math.inf

    def _keep_time(self) -> None:
        self._step()
        overdue = perf_counter() - self._saved_at > self.autosave_seconds
        if overdue and not self.game.is_saved and (not self._writing or self._writing.done()):
            self._save()

    def _is_mid_tick(self) -> bool:
        return self.game.world.is_mid_tick

    def _recover(self) -> None:
        self.set_speed(0)
        self._notice = "The world met a fault, and has gone back a little. The terminal says more."
        self._saved_at = perf_counter()
        with suppress(Exception):  # the room must live on, to answer and to be closed
            self.game.recover()

    def _step(self) -> None:
        if not (self._watchers and self._is_open and (due := self.clock.due())):
            return
        skip = self.skip if self.skip and not self.skip.is_over else None
        ran = self.advance(due, skip)
        if self._notice:  # a system has failed, and the clock has stopped
            return
        self.clock.stepped(ran)
        if skip and skip.is_over:
            self.clock.set(1)
        if self.game.has_just_ended:
            self.set_speed(0)
            self._save()

    def _save(self) -> None:
        snapshot = self.game.snapshot()
        self.card = card_of(self.id, snapshot)
        self.game.is_saved, self._saved_at = True, perf_counter()
        model, aside = self.game.world.engine.model, self.game.branches.lasting()
        self._writing = self._writer.submit(self._write, self.card, snapshot, model, aside)

    def _write(
        self, card: Card, snapshot: GameSnapshot, model: Model, aside: list[tuple[Way, Branch]]
    ) -> None:
        """Write an autosave. This runs on the writer's thread."""
        try:
            with _WRITERS.take():
                if card is not self.card:  # a later one is waiting
                    return
                with TURNS.take(lambda: TICKS_HEAD_START):  # or busy worlds would starve it
                    require_sound(snapshot, model)
                self._store.write(card, snapshot, aside)
            self.autosave_seconds = seconds_between(self._store.path(self.id).stat().st_size)
        except Exception as error:
            if not isinstance(error, WildkinError):
                log.exception("The game could not be saved.")
            elif not self.save_failure:
                log.warning("Autosave failed. %s", error)
            self.game.is_saved = False
            self.save_failure = (
                f"{error} {self._what_is_kept()}"
                if isinstance(error, InvariantError)
                else f"Autosave failed, and will try again. To be safe, download a save. {error}"
            )
        else:
            self.save_failure = None
