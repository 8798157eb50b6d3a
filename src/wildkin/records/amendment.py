"""Carrying a saved world on under changed settings."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array, dtype_of
from wildkin.life.alteration import alter, interrupt
from wildkin.model.build import build_model
from wildkin.model.laws import Model
from wildkin.model.names import Names
from wildkin.model.state import (
    Memory,
    clean_air,
    empty_feelings,
    empty_guts,
    empty_voices,
    memory_slots,
)
from wildkin.records.snapshot import Snapshot
from wildkin.scenario.consistency import MOST_ROWS
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario

# Settings that act only while a world is made. A change to one would silently do nothing.
_AT_GENESIS = {
    "terrain": ("elevation", "across", "share", "patch_size"),
    "foods": ("per_1000_tiles",),
    "spawners": ("per_1000_tiles", "count", "elevation", "terrain"),
    "objects": ("per_1000_tiles", "count"),
    "kinds": ("per_1000_tiles", "count"),
}
_AMOUNTS = ("share", "per_1000_tiles", "count")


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
    species_kinds = state.lineages["kind"]
    had = _widened(before.genes["present"], genes, False)
    knew, usual = had[species_kinds], (model.genes["start_low"] + model.genes["start_high"]) / 2
    genomes = np.where(had[kinds], _widened(state.genes, genes, 0), usual[kinds])
    had_need = _widened(before.needs["present"], needs, False)[kinds]
    feeling, speaking = (model.kinds[name]["enabled"][kinds] for name in ("emotions", "speech"))
    state = state._replace(
        tally=state.tally.copy(),
        creatures=state.creatures.copy(),
        genes=np.clip(genomes, laws["low"], laws["high"]),
        needs=np.where(had_need, _widened(state.needs, needs, 1), 1),
        felt=np.where(had_need, _widened(state.felt, needs, 1), 1),
        memories=_surest(state.memories, memory_slots(scenario)),
        guts=state.guts if snapshot.scenario.fungi.food else empty_guts(scenario, population),
        feelings=_kept(state.feelings, empty_feelings(scenario, population), feeling),
        voices=_kept(state.voices, empty_voices(scenario, population), speaking),
        centres=np.where(knew, _widened(state.centres, genes, 0), usual[species_kinds]),
        scent=_scent_under(scenario, snapshot),
    )
    if _targeting(before, before) != _targeting(model, before):
        interrupt(before, state, 0, population)
    alter(model, state, 0, population, np.full(genes, np.nan), np.full(needs, np.nan))

    logs = dict(snapshot.logs)
    for name in ("history", "births"):
        rows, values = logs[name]
        width = values.shape[-1] + genes - len(snapshot.names.genes)
        logs[name] = [rows, _widened(values, width, np.nan)]
    return replace(snapshot, scenario=scenario, names=names, state=state, logs=logs)


def _scent_under(scenario: Scenario, snapshot: Snapshot) -> Array:
    """A new channel starts clean, and so do all if the size of a cell has changed."""
    marks = clean_air(scenario)
    if scenario.air.cell == snapshot.scenario.air.cell:
        for name, cells in zip(snapshot.scenario.scents, snapshot.state.scent, strict=True):
            marks[list(scenario.scents).index(name)] = cells
    return marks


def _targeting(model: Model, before: Model) -> list[Any]:
    """What plans rely on in the actions that were there before."""
    kinds, actions = before.actions.shape
    laws = model.actions[:kinds, :actions][["present", "verb", "diet", "exclusive"]]
    return [laws.tolist(), model.kinds["knowledge"]["limited"][:kinds].tolist()]


def _surest(memories: Array, slots: int) -> Any:
    """Memories in a table of another width. If it is narrower, the faintest are lost."""
    if slots < memories.shape[1]:
        order = np.argsort(-memories["sureness"], axis=1, kind="stable")
        memories = np.take_along_axis(memories, order[:, :slots], axis=1)
    kept = np.zeros((len(memories), slots), dtype_of(Memory))
    kept[:, : memories.shape[1]] = memories
    return kept


def _kept(rows: Array, blank: Array, enabled: Array) -> Any:
    """Those that have a faculty both before and after keep their rows. The rest start blank."""
    if rows.shape == blank.shape:
        blank[enabled] = rows[enabled]
    return blank


def _widened(values: Array, width: int, fill: float) -> Array:
    padding = [(0, 0)] * (values.ndim - 1) + [(0, width - values.shape[-1])]
    return np.pad(values, padding, constant_values=fill)


def _fixed_changes(old: Scenario, new: Scenario) -> Iterator[str]:
    """The keys of changes that a running world can't take."""
    yield from (f"map.{key}" for key, value in old.map if getattr(new.map, key) != value)
    if old.time.tick != new.time.tick:
        yield "time.tick"
    if new.challenge not in (old.challenge, None):  # it may be given up, but not made easier
        yield "challenge"
    if new.fungi.food != old.fungi.food and (old.fungi.food or new.fungi.food in old.foods):
        yield "fungi.food"  # fungi may be switched on, but only with a food that is new
    for table in MOST_ROWS:
        was, now = (
            s.names(table) if table in Names.BY_KIND else getattr(s, table) for s in (old, new)
        )
        yield from (f"{table}.{name}" for name in was if name not in now)
    for table, keys in _AT_GENESIS.items():
        for name, row in getattr(new, table).items():
            if was := getattr(old, table).get(name):
                changed = [key for key in keys if getattr(row, key) != getattr(was, key)]
            else:  # a new row is for commands to use, so it may not ask to be there from the start
                changed = [key for key in keys if key in _AMOUNTS and getattr(row, key)]
            yield from (f"{table}.{name}.{key}" for key in changed)
