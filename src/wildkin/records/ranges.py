"""The range of each number in the state. The rules that tie numbers together are invariants."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, Diet, MatingBlocker, Refusal
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.tables import Array

Findings = Iterator[tuple[str, Any]]  # a rule, and where it holds
Ranges = Mapping[str, tuple[float, float]]  # by field; "" stands for a table of plain numbers

LAST_TICK = 2**53
LARGEST = 2**62  # far above any real count or amount, and low enough that no sum of two overflows
_MAX_ABUNDANCE = 1000  # well above what a command can set
_SHARE = (0, 1)
_AMOUNT = (0, LARGEST)
_SIGNED = (-LARGEST, LARGEST)


def within(values: Any, low: Any, high: Any) -> Array:
    return np.asarray((low <= values) & (values <= high))


def on_map(state: State, x: Array, y: Array) -> Array:
    height, width = state.terrain.shape
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


def columns(rows: Array, name: str = "") -> Iterator[tuple[str, Array]]:
    """Every column of a table, by its dotted name."""
    for field in rows.dtype.names or ():
        yield from columns(rows[field], f"{name}.{field}".lstrip("."))
    if not rows.dtype.names:
        yield name, rows


def all_within(table: str, rows: Array, ranges: Ranges) -> Findings:
    for field, values in columns(rows):
        name = f"{table}.{field}".rstrip(".")
        if values.dtype.kind == "b":
            yield f"all of {name} is true or false", values.view(np.uint8) <= 1
        elif field in ranges:
            yield f"all of {name} is in range", within(values, *ranges[field])


def _each(span: tuple[float, float], fields: str) -> dict[str, tuple[float, float]]:
    return dict.fromkeys(fields.split(), span)


def in_range(model: Model, state: State) -> Findings:
    """A field that is not here, or in another rule, does no harm with any finite value."""
    counters = state.counters[0]
    past, ticks = (0, counters.tick), (0, LARGEST)
    ids, species = (NONE, int(counters.next_id) - 1), (NONE, len(state.lineages) - 1)
    ranges: dict[str, Ranges] = {
        "counters": {
            **_each(_AMOUNT, "next_id next_thing_id births refused_births last_hatching"),
            **_each(_AMOUNT, "free_thing_ids ripening intake"),
            **_each(_SIGNED, "days_ahead ledger.grown ledger.imported ledger.exported"),
            **_each(_SIGNED, "ledger.burned ledger.undigested ledger.rotted"),
            "abundance": (0, _MAX_ABUNDANCE),
            "deaths": (0, LAST_TICK),
        },
        "creatures": {
            **_each(_SHARE, "keenness coat shares"),
            **_each(_AMOUNT, "capacity full_body upkeep life_span maturity bulk metabolism"),
            **_each(_AMOUNT, "moved travelled burned generation"),
            **_each(_SIGNED, "heading last_heading progress"),
            **_each((-0.001, 0.001), "slip_x slip_y"),
            **_each(ticks, "next_think fertile_from retry_from frightened_until"),
            **_each(ids, "parent_a parent_b"),
            "decided": (NONE, counters.tick),
            "unmatched": (0, len(MatingBlocker) - 1),
            "declined": (0, len(Refusal) - 1),
        },
        "felt": {"": _SHARE},
        "considered": _each(_SIGNED, "distance appeal novelty surprise pull shunned"),
        "memories": {"noted": past, "was": _SHARE},
        "feelings": _each(_SIGNED, "sway halvings"),
        "voices": {"heeded_until": ticks, "calls": _AMOUNT, "diet": (0, len(Diet) - 1)},
        "things": {
            **_each(_AMOUNT, "energy rot"),
            **_each(ticks, "stale_from in_use_until"),
            "prey": (0, len(model.kinds) - 1),
        },
        "spawners": {"next_drop": _AMOUNT},
        "lineages": {
            **_each(species, "parent merged_into"),
            "appeared": past,
            "extinct": (NONE, counters.tick),
            "divided_looks": (0, 2**30),
        },
        "centres": {"": _SIGNED},
        "elevation": {"": _SHARE},
        "actors": {"eaten": _AMOUNT, **_each(past, "since removed")},
    }
    for table, rows in state._asdict().items():
        yield from all_within(table, rows, ranges.get(table, {}))
