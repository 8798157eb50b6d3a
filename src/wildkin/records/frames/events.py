"""The events of a frame: a reader is given each one once."""

from copy import copy

from wildkin.engine.engine import Engine
from wildkin.records.journal import Journal
from wildkin.records.log import joined
from wildkin.runtime.tables import Array


class EventReader:
    """A cursor in the log of events. It counts in ticks, so it stays valid after a Configure."""

    def __init__(self, engine: Engine, journal: Journal) -> None:
        """Start at the log's end, because a loaded world's log holds events from before."""
        self._tick = int(engine.counters.tick)
        # How many of that tick's events are read. Commands log some before the tick runs.
        self._read = len(journal.logs["events"].since(self._tick)[0])
        self._blocks: list[Array] = []
        self._missed = False

    def from_tick(self, tick: int) -> "EventReader":
        """Return a reader that starts at `tick`, or where this one is if that is later."""
        reader = copy(self)
        reader.skip_to(tick)
        return reader

    def skip_to(self, tick: int) -> None:
        """Drop the events that are collected, and read none from before `tick`."""
        self._blocks = []
        if tick > self._tick:
            self._tick, self._read = tick, 0

    def collect(self, engine: Engine, journal: Journal) -> None:
        """Keep the new events for `take`, before the log drops them as old."""
        log, now = journal.logs["events"], int(engine.counters.tick)
        self._missed |= log.complete_from > self._tick
        (events,) = log.since(self._tick)
        self._blocks.append(events[self._read :])
        self._tick, self._read = now, len(log.since(now)[0])

    def take(self, engine: Engine, journal: Journal) -> tuple[Array, bool]:
        """Return the events since the last call, and whether the log had dropped any."""
        self.collect(engine, journal)
        blocks, missed, self._blocks, self._missed = self._blocks, self._missed, [], False
        return joined([it] for it in blocks)[0], missed
