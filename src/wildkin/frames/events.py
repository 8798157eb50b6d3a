"""Hands out each event once."""

import numpy as np

from wildkin.core.rows import Array, Float64, Int8, Int32, Int64, table
from wildkin.frames.frame import Columns
from wildkin.model.codes import NONE, Call, Happening, labels
from wildkin.model.engine import Engine
from wildkin.records.actors import actor_names
from wildkin.records.journal import Journal

_EVENTS = labels(Happening)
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

    def __init__(self, tick: int) -> None:
        self._tick = tick
        self._read = 0  # of that tick's: commands make events before the tick itself runs
        self._blocks: list[Array] = []
        self._missed = False

    def collect(self, engine: Engine, journal: Journal) -> None:
        """Call this often enough, and none is lost when the log forgets."""
        log, now = journal.logs["events"], int(engine.tally.tick)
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
            called = events["what"] == Happening.CALLED
            told["other"] = np.where(called, NONE, events["other"])
            told["call"] = np.where(called, events["other"], NONE)
            rows = np.flatnonzero(events["actor"])
            told["actor"][rows] = 1 + np.arange(len(rows))
            actors += [name or "" for name in actor_names(engine, events[rows])]
            x, y = events["x"].astype(float), events["y"].astype(float)
            told["x"], told["y"] = engine.scenario.map.to_units(x, y)
        missed, self._missed, self._blocks = self._missed, False, []
        return Columns(told, {"event": _EVENTS, "call": _CALLS, "actor": actors}), missed
