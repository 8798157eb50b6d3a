"""The events of a frame: a reader is given each one once."""

from copy import copy

import numpy as np

from wildkin.engine.codes import EventType, labels
from wildkin.engine.engine import Engine
from wildkin.features.actors.report import actor_names
from wildkin.features.calls.tables import Call
from wildkin.records.frames.frame import Columns
from wildkin.records.journal import Journal
from wildkin.records.tables import others_and_calls
from wildkin.runtime.tables import Array, Float64, Int8, Int32, Int64, table

_EVENTS = labels(EventType)
_CALLS = (*labels(Call), "")  # the last is for NONE


class ShownEvent:
    time: Float64
    id: Int64
    other: Int64
    x: Float64
    y: Float64
    event: Int8
    call: Int8
    actor: Int32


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

    def take(self, engine: Engine, journal: Journal) -> tuple[Columns, bool]:
        """Return the events since the last call, and whether the log had dropped any."""
        self.collect(engine, journal)
        shown = table(ShownEvent, sum(map(len, self._blocks)))
        actors = [""]
        if len(shown):
            events = np.concatenate(self._blocks)
            shown["time"] = events["tick"] * engine.model.dt
            shown["event"], shown["id"] = events["what"], events["id"]
            shown["other"], shown["call"] = others_and_calls(events)
            rows = np.flatnonzero(events["actor"])
            shown["actor"][rows] = 1 + np.arange(len(rows))
            actors += [name or "" for name in actor_names(engine, events[rows])]
            x, y = events["x"].astype(float), events["y"].astype(float)
            shown["x"], shown["y"] = engine.scenario.map.to_units(x, y)
        missed, self._missed, self._blocks = self._missed, False, []
        columns = {name: shown[name] for name in shown.dtype.names}
        return Columns(columns, {"event": _EVENTS, "call": _CALLS, "actor": actors}), missed
