"""Carrying a saved world on under changed settings."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from wildkin.engine.build import build_model
from wildkin.engine.codes import NONE
from wildkin.engine.feature import Tables
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.names import MAX_CAUSES, Names, causes_in
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.records.backlog import fitted, widened
from wildkin.records.chunks import Content
from wildkin.records.journal import blank_logs
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array, overlaid
from wildkin.scenario.loader import idle_changes, reconfigured, warn_of
from wildkin.scenario.schema import Scenario
from wildkin.sim.body.alteration import alter, drop_plans
from wildkin.sim.heredity.parentage import reconfigured_parents
from wildkin.sim.retiming import retime
from wildkin.storage.snapshot import Snapshot
from wildkin.tick import FEATURES


def reconfigure(snapshot: Snapshot, overrides: Mapping[str, Any]) -> Snapshot:
    """A new gene starts in the middle of its founders' range, and a new need starts content."""
    scenario = reconfigured(snapshot.scenario, overrides)
    population = int(snapshot.state.counters[0].creatures)
    if population > scenario.limits.population:
        raise WildkinError(f"override: limits.population is below the {population:,} now alive.")
    names = FEATURES.names(scenario, asdict(snapshot.names))
    if not set(causes_in(scenario)) <= set(names.causes):
        raise WildkinError(
            f"override: a world's needs can have {MAX_CAUSES} words for death in all its time. "
            "Set fatal to one that it has had."
        )
    timed = (getattr(row.change, "overrides", None) for row in scenario.interventions)
    if overrides not in timed:  # those were reported as the scenario loaded
        warn_of(idle_changes(snapshot.scenario, scenario, overrides))
    before = build_model(FEATURES, snapshot.scenario, snapshot.names, snapshot.seed)
    model, state = build_model(FEATURES, scenario, names, snapshot.seed), snapshot.state
    genes, needs = len(names.genes), len(names.needs)
    kinds = state.creatures["kind"]
    ranges = model.genes[kinds]
    species_kinds = state.lineages["kind"]
    had = widened(before.genes["present"], genes, False)
    knew, usual = had[species_kinds], (model.genes["start_low"] + model.genes["start_high"]) / 2

    def refitted(values: Array) -> Array:
        """Of a table whose first axis is the creature, and whose last is the gene."""
        across = (slice(None), None) if values.ndim == 3 else slice(None)
        values = np.where(had[kinds][across], widened(values, genes, 0), usual[kinds][across])
        return np.asarray(np.clip(values, ranges["low"][across], ranges["high"][across]))

    are_diploid = model.kinds["genetics"]["ploidy"][kinds] == 2
    gained = model.needs["present"][kinds] & ~widened(before.needs["present"], needs, False)[kinds]
    state = _carried_over(snapshot.state, scenario, names)._replace(
        genes=refitted(state.genes),
        copies=np.where(are_diploid[:, None, None], refitted(state.copies), np.float32(0)),
        genotypic=refitted(state.genotypic) if scenario.has_genotypic_values else state.genotypic,
        parents=reconfigured_parents(before, model, state),
        needs=np.where(gained, 1, widened(state.needs, needs, 1)),
        felt=np.where(gained, 1, widened(state.felt, needs, 1)),
        centres=np.where(knew, widened(state.centres, genes, 0), usual[species_kinds]),
    )
    if _targeting(before, before) != _targeting(model, before):
        drop_plans(state)
    _refit_bodies(before, model, state)
    old, new = Tables(snapshot.scenario, before, snapshot.state), Tables(scenario, model, state)
    retime(old, new)
    for feature in FEATURES.on_in(scenario):
        feature.reconfigure(old, new)
    logs = _logs_under(before, model, blank_logs(scenario, names), snapshot)
    return replace(snapshot, scenario=scenario, names=names, state=state, logs=logs)


def _carried_over(state: State, scenario: Scenario, names: Names) -> State:
    """Return a copy in the new shapes. What a table gains has its declared defaults."""
    rows: dict[str, int] = {owner: len(getattr(state, owner)) for owner in OWNERS}
    blank, tables = FEATURES.blank_state(scenario, names, **rows), {}
    for name, layout in layouts(state).items():
        old, new = getattr(state, name), getattr(blank, name)
        keeps_shape = layout.on_demand and old.shape[1]
        tables[name] = old.copy() if keeps_shape else overlaid(old, new)
    del tables["outlooks"]  # the features that are still on will set them again
    return blank._replace(**tables)


def _refit_bodies(before: Model, model: Model, state: State) -> None:
    """A need that mirrors the body is a tick behind it, and stays so if neither has changed."""
    bodies, levels = state.creatures.copy(), state.needs.copy()
    genes, needs = state.genes.shape[1], levels.shape[1]
    alter(model, state, 0, len(bodies), np.full(genes, np.nan), np.full(needs, np.nan))
    same_dynamics = widened(before.needs["dynamics"], needs, NONE)[bodies["kind"]]
    same_dynamics = same_dynamics == model.needs["dynamics"][bodies["kind"]]
    np.copyto(state.needs, levels, where=same_dynamics & (state.creatures == bodies)[:, None])


def _logs_under(
    before: Model, model: Model, blanks: dict[str, list[Array]], snapshot: Snapshot
) -> dict[str, list[Array]]:
    had, has = before.genes["present"], model.genes["present"]
    return {
        name: fitted(Content(snapshot.logs[name], had), Content(blank, has))
        for name, blank in blanks.items()
    }


def _targeting(model: Model, before: Model) -> list[Any]:
    """What plans rely on in the rows that were there before."""
    kinds, actions = before.actions.shape
    relied_on = (
        model.actions[:kinds, :actions][["present", "verb", "diet", "terrain", "exclusive"]],
        *(model.things[name][: len(before.things)] for name in ("layer", "offers")),
        model.terrains["walkable"][: len(before.terrains)],
        model.kinds["knowledge"]["limited"][:kinds],
    )
    return [rows.tolist() for rows in relied_on]
