"""Hands out each event once."""

from copy import copy

import numpy as np

from wildkin.engine.codes import Call, EventType, labels
from wildkin.engine.engine import Engine
from wildkin.features.actors.report import actor_names
from wildkin.records.frames.frame import Columns
from wildkin.records.journal import Journal
from wildkin.records.tables import others_and_calls
from wildkin.runtime.tables import Array, Float64, Int8, Int32, Int64, table

_EVENTS = labels(EventType)
_CALLS = (*labels(Call), "")  # the last is NONE's


class Told:
    time: Float64
    id: Int64
    other: Int64
    x: Float64
    y: Float64
    event: Int8
    call: Int8
    actor: Int32


class EventReader:
    """A place in the log of events. It goes by tick, so it outlasts a journal that is rebuilt."""

    def __init__(self, engine: Engine, journal: Journal) -> None:
        """It starts at the end, as a save holds events that were told before it was made."""
        self._tick = int(engine.counters.tick)
        # Of that tick's: commands make events before the tick itself runs.
        self._read = len(journal.logs["events"].since(self._tick)[0])
        self._blocks: list[Array] = []
        self._missed = False

    def from_tick(self, tick: int) -> "EventReader":
        """Another reader, which has this one's unread events of that tick and later to come."""
        reader = copy(self)
        reader._blocks = []
        if tick > self._tick:
            reader._tick, reader._read = tick, 0
        return reader

    def collect(self, engine: Engine, journal: Journal) -> None:
        """Call this often enough, and none is lost when the log forgets."""
        log, now = journal.logs["events"], int(engine.counters.tick)
        self._missed |= log.complete_from > self._tick
        (events,) = log.since(self._tick)
        self._blocks.append(events[self._read :])
        self._tick, self._read = now, len(log.since(now)[0])

    def take(self, engine: Engine, journal: Journal) -> tuple[Columns, bool]:
        """The events since the last call, and whether the log had already forgotten any."""
        self.collect(engine, journal)
        told = table(Told, sum(map(len, self._blocks)))
        actors = [""]
        if len(told):
            events = np.concatenate(self._blocks)
            told["time"] = events["tick"] * engine.model.dt
            told["event"], told["id"] = events["what"], events["id"]
            told["other"], told["call"] = others_and_calls(events)
            rows = np.flatnonzero(events["actor"])
            told["actor"][rows] = 1 + np.arange(len(rows))
            actors += [name or "" for name in actor_names(engine, events[rows])]
            x, y = events["x"].astype(float), events["y"].astype(float)
            told["x"], told["y"] = engine.scenario.map.to_units(x, y)
        missed, self._missed, self._blocks = self._missed, False, []
        return Columns(told, {"event": _EVENTS, "call": _CALLS, "actor": actors}), missed
