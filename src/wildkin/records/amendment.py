"""Carrying a saved world on under changed settings."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array, dtype_of
from wildkin.life.alteration import alter, interrupt
from wildkin.life.health import health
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
from wildkin.scenario.loader import reconfigured
from wildkin.scenario.schema import Scenario


def amend(snapshot: Snapshot, overrides: Mapping[str, Any]) -> Snapshot:
    """A new gene starts in the middle of its founders' range, and a new need starts content."""
    scenario = reconfigured(snapshot.scenario, overrides)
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
    feeling, speaking = (model.kinds[name]["enabled"][kinds] for name in ("emotions", "calls"))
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
    if (model.kinds["body"]["healing"][kinds] != before.kinds["body"]["healing"][kinds]).any():
        state.creatures["wound"][:] = 1 - health(before, state)
        state.creatures["wounded"][:] = state.tally[0].tick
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
