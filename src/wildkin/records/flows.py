"""Keeps each species' totals of what it ate, its births and its deaths."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.state import FlowTotal
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array, Table


def add_up(engine: Engine, entries: Array) -> None:
    """Add a tick's entries to the totals. It is rare that one needs a new row."""
    if left := _add_known(engine.state.flows, entries):
        keys = entries[:left].copy()
        keys["amount"] = 0
        flows = np.sort(np.concatenate([engine.state.flows, np.unique(keys)]))
        engine.state = engine.state._replace(flows=flows.view(entries.dtype))
        _add_known(engine.state.flows, entries[:left])


@kernel
def _add_known(totals: Table[FlowTotal], entries: Table[FlowTotal]) -> int:
    """Move the entries that have no total to the front, and return how many they are."""
    left = 0
    for entry in entries:
        key, low, high = _key(entry), 0, len(totals)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if _key(totals[middle]) < key else (low, middle)
        if low < len(totals) and _key(totals[low]) == key:
            totals[low].amount += entry.amount
        else:
            entries[left] = entry
            left += 1
    return left


@inlined
def _key(row: FlowTotal) -> tuple[int, int]:
    return (np.int64(row.species) * 256 + row.flow) * 256 + row.subject, row.other
