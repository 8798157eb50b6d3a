"""Carrying a saved world on under changed settings."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array, resized
from wildkin.life.alteration import alter, interrupt
from wildkin.model.build import build_model
from wildkin.model.names import Names
from wildkin.records.snapshot import Snapshot
from wildkin.scenario.consistency import MOST_ROWS
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario

# Settings that act only while a world is made. A change to one would silently do nothing.
_AT_GENESIS = {
    "terrain": ("elevation", "share", "patch_size"),
    "foods": ("per_1000_tiles",),
    "spawners": ("per_1000_tiles", "count", "elevation"),
    "kinds": ("per_1000_tiles", "count"),
}


def amend(snapshot: Snapshot, overrides: Mapping[str, Any]) -> Snapshot:
    """A new gene starts in the middle of its founders' range, and a new need starts content."""
    scenario = load_scenario(snapshot.scenario, overrides)
    if key := next(_fixed_changes(snapshot.scenario, scenario), None):
        raise WildkinError(
            f"override: {key} is fixed once a world has begun. Start a new world to change it."
        )
    population = int(snapshot.state.tally[0].creatures)
    if population > scenario.limits.population:
        raise WildkinError(f"override: limits.population is below the {population:,} now alive.")
    names = Names.of(scenario, asdict(snapshot.names))
    before = build_model(snapshot.scenario, snapshot.names, snapshot.seed)
    model, state = build_model(scenario, names, snapshot.seed), snapshot.state
    genes, needs = len(names.genes), len(names.needs)
    kinds = state.creatures["kind"]
    laws = model.genes[kinds]
    had = _widened(before.genes["present"], genes, False)[kinds]
    usual = (laws["start_low"] + laws["start_high"]) / 2
    genomes = np.where(had, _widened(state.genes, genes, 0), usual)
    state = state._replace(
        genes=np.clip(genomes, laws["low"], laws["high"]),
        needs=_widened(state.needs, needs, 1),
        felt=_widened(state.felt, needs, 1),
        lineages=resized(state.lineages, len(names.kinds)),  # type: ignore[arg-type]
    )
    interrupt(model, state, 0, population)
    alter(model, state, 0, population, np.full(genes, np.nan), np.full(needs, np.nan))

    logs = dict(snapshot.logs)
    for name in ("history", "births"):
        rows, values = logs[name]
        width = values.shape[-1] + genes - len(snapshot.names.genes)
        logs[name] = [rows, _widened(values, width, np.nan)]
    return replace(snapshot, scenario=scenario, names=names, state=state, logs=logs)


def _widened(values: Array, width: int, fill: float) -> Array:
    padding = [(0, 0)] * (values.ndim - 1) + [(0, width - values.shape[-1])]
    return np.pad(values, padding, constant_values=fill)


def _fixed_changes(old: Scenario, new: Scenario) -> Iterator[str]:
    """The keys of changes that a running world can't take."""
    yield from (f"map.{key}" for key, value in old.map if getattr(new.map, key) != value)
    if old.time.tick != new.time.tick:
        yield "time.tick"
    for table in MOST_ROWS:
        was, now = (
            s.names(table) if table in Names.BY_KIND else getattr(s, table) for s in (old, new)
        )
        yield from (f"{table}.{name}" for name in was if name not in now)
    for table, keys in _AT_GENESIS.items():
        for name, row in getattr(new, table).items():
            for key in keys:
                was = getattr(
                    getattr(old, table).get(name), key, type(row).model_fields[key].default
                )
                if getattr(row, key) != was:
                    yield f"{table}.{name}.{key}"
