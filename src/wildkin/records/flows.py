"""Keeps each species' totals of what it ate, its births and its deaths, and samples them."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.state import FlowTotal, State
from wildkin.records.sample_log import SpeciesLog
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array, Int64, Table, dtype_of, table

_KEY = ["species", "flow", "subject", "other"]


class FlowSample(FlowTotal):
    """A total as it stood at a tick. Any two samples give what flowed between them."""

    tick: Int64


def take_flows(engine: Engine) -> Array:
    """Return a FlowSample for each total of a living species."""
    flows = engine.flows
    flows = flows[engine.lineages["population"][flows["species"]] > 0]
    rows: Array = table(FlowSample, len(flows))
    rows["tick"] = engine.counters.tick
    for field in dtype_of(FlowTotal).names or ():
        rows[field] = flows[field]
    return rows


def totals_since(engine: Engine, log: SpeciesLog, tick: int) -> Array:
    """Return what the totals have gained since the log's last sample at or before a tick.

    Species that were gone by that tick are left out.
    """
    flows = engine.flows
    lineages = engine.lineages[flows["species"]]
    flows = flows[(lineages["population"] > 0) | (lineages["extinct"] >= tick)]
    return gained(flows, log.sample_at(tick))


def gained(flows: Array, sample: Array) -> Array:
    """Return a copy of these totals, less what they were in a sample."""
    earlier = dict(zip(sample[_KEY].tolist(), sample["amount"].tolist(), strict=True))
    flows = flows.copy()
    flows["amount"] -= [earlier.get(key, 0.0) for key in flows[_KEY].tolist()]
    return flows


@kernel
def add_up(state: State, entries: Table[FlowTotal]) -> None:
    """Add a tick's entries to the totals. It is rare that one needs a new row."""
    counters, totals = state.counters[0], state.flows
    for entry in entries:
        key, low, high = _key(entry), 0, counters.flows
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if _key(totals[middle]) < key else (low, middle)
        if low < counters.flows and _key(totals[low]) == key:
            totals[low].amount += entry.amount
        else:
            for row in range(counters.flows, low, -1):
                totals[row] = totals[row - 1]
            totals[low] = entry
            counters.flows += 1


@inlined
def _key(row: FlowTotal) -> tuple[int, int]:
    return int((np.int64(row.species) * 256 + row.flow) * 256 + row.subject), row.other
