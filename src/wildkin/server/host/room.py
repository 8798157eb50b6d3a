"""A host game's world. It keeps no timeline, writes no file, and runs with or without clients."""

import logging
import math
from collections.abc import Generator, Hashable
from contextlib import suppress
from time import perf_counter

from wildkin.commands import Command
from wildkin.game.versions import Versions
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.frame import Frame
from wildkin.records.frames.pace import Pace
from wildkin.records.frames.picture import Area
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.scenario.commands import Added
from wildkin.server.clock import Clock, Speed
from wildkin.server.library.autosaves import new_game_id
from wildkin.server.room import SLICE_SECONDS, Room
from wildkin.server.systems import NO_SYSTEMS, ServedSystems, take_failure
from wildkin.simulation import Simulation

_TOP_SECONDS = 1000  # more than any slice has room for

log = logging.getLogger(__name__)


class HostRoom(Room):
    """The host's seconds and the server's clock feed one Pace, so neither jolts the picture."""

    def __init__(self, world: Simulation, systems: ServedSystems = NO_SYSTEMS) -> None:
        self.systems = systems
        self._readers: dict[Hashable, EventReader] = {}
        self._begin(world, speed=0)
        super().__init__(new_game_id())

    # The rest runs on the room's own thread.

    def replace(self, world: Simulation) -> None:
        self._begin(world, self.clock.speed)

    def _begin(self, world: Simulation, speed: Speed) -> None:
        world.prepare_for_frames()
        self.world, self.versions = world, Versions()
        self.clock, self.pace = Clock(world.scenario.time.tick), Pace(world.scenario.time.tick)
        self._fault: str | None = None  # which has broken the world
        self._failure: str | None = None  # of a system, in the last tick
        self._has_told = False  # a game may never read this terminal, and a full pipe would block
        self._opening = EventReader(world.engine, world.journal)
        self._readers = {client: self._new_reader() for client in self._readers}
        self.set_speed(speed)

    def _new_reader(self) -> EventReader:
        return self._opening.from_tick(self.world.tick)

    @property
    def warning(self) -> str | None:
        return self._fault or self._failure

    def require_whole(self) -> None:
        if self._fault:
            raise WildkinError(self._fault)

    def set_speed(self, speed: Speed) -> None:
        self.clock.set(speed)
        self._paced_until = perf_counter()

    def apply(self, command: Command) -> Added:
        added = self.world.apply(command)
        self.versions.follow(command)
        return added

    def step(self) -> None:
        self.world.step()
        for due in self.world.timetable.due(self.world.tick):
            self.versions.follow(due.command)
        self._failure = take_failure(self.world)
        if self._failure:
            if not self._has_told:
                log.warning("%s", self._failure)
            self._has_told = True
            self.set_speed(0)
            raise SystemFailedError(self._failure)

    def advance(
        self, client: Hashable, seconds: float | None, area: Area, budget: float | None
    ) -> Generator[None, None, Frame]:
        """Each client has its own place in the events."""
        self._readers[client] = self._readers.get(client) or self._new_reader()

        def one_tick() -> None:
            self.step()
            # Only for the one who is asking: a client that has stalled must cost no memory.
            self._readers[client].collect(self.world.engine, self.world.journal)

        dropped = 0.0
        if seconds is None:
            self._catch_up()
        else:
            self.set_speed(0)
            if budget is None:  # the ticks are counted first, so that it can yield between them
                for _ in range(self.pace.run(seconds, math.inf, lambda: None)[0]):
                    one_tick()
                    yield
            else:
                _, dropped = self.pace.run(seconds, budget, one_tick)
        self.require_whole()  # as another client may have met a fault meanwhile
        frame = self.world.frame(area, self.pace.share, self._readers[client])
        frame.dropped = dropped
        return frame

    def leave(self, client: Hashable) -> None:
        self._readers.pop(client, None)

    def _wait(self) -> float:
        if (speed := self.clock.speed) == "top":
            return 0
        return (1 - self.pace.share) * self.world.scenario.time.tick / speed if speed else math.inf

    def _keep_time(self) -> None:
        with suppress(SystemFailedError):  # the clock has stopped, and the status says why
            self._catch_up()

    def _catch_up(self) -> None:
        if not (speed := self.clock.speed):
            return
        before, self._paced_until = self._paced_until, perf_counter()
        seconds = math.inf if speed == "top" else (self._paced_until - before) * speed
        ticks, _ = self.pace.run(min(seconds, _TOP_SECONDS), SLICE_SECONDS, self.step)
        self.clock.stepped(ticks)

    def _is_mid_tick(self) -> bool:
        return self.world.is_mid_tick

    def _recover(self) -> None:
        self.set_speed(0)
        self._fault = "The world met a fault, and has stopped. Load a save, or start again."
