"""Species: clusters of genomes. They are labels, and nothing that a creature does depends on them.

A child joins the nearer of its parents' species, and changes it only if that splits or merges.
Each species is looked at in its own tick, through a sample, so no tick bears a whole pass.
"""

import math
from typing import Any

import numpy as np

from wildkin.core.rows import Array, resized
from wildkin.genetics.clusters import distances, divide, nearer_second
from wildkin.model.codes import NONE, Happening
from wildkin.model.engine import Engine
from wildkin.model.news import announce

SAMPLE = 256  # the most members looked at


def admit(engine: Engine, kind: int, rows: Array) -> None:
    """Newcomers from outside join the nearest living species of their kind, or found one."""
    centre = engine.state.genes[rows].mean(axis=0)
    species = _nearest(engine, kind, centre, math.inf, NONE)
    if species == NONE:
        species = _found(engine, kind, centre, NONE)
    engine.state.creatures["species"][rows] = species
    engine.state.lineages[species].population += len(rows)


def set_apart(engine: Engine, rows: Array) -> None:
    """Make newcomers of one kind a species of their own, whichever they were admitted to."""
    kind = engine.state.creatures["kind"][rows[0]]
    admitted = engine.state.creatures["species"][rows]
    centre, species = engine.state.genes[rows].mean(axis=0), admitted[0]
    if (admitted != species).any() or engine.state.lineages[species].population > len(rows):
        species = _found(engine, kind, centre, NONE)
        for old in np.unique(admitted):
            _transfer(engine, rows[admitted == old], old, species)
    engine.state.centres[species] = centre


def set_apart_if_unlike(engine: Engine, row: int) -> None:
    """A newcomer that is not within the threshold of any species founds one."""
    scenario, kind = engine.scenario, engine.state.creatures[row].kind
    like = _nearest(engine, kind, engine.state.genes[row], scenario.species.threshold, NONE)
    if like == NONE and len(engine.state.lineages) < scenario.limits.species:
        set_apart(engine, np.array([row]))


def review(engine: Engine) -> None:
    ticks = engine.scenario.ticks(engine.scenario.species.interval)
    for species in range(engine.tally.tick % ticks, len(engine.state.lineages), ticks):
        if engine.state.lineages[species].population:
            _look_at(engine, species)


def _look_at(engine: Engine, species: int) -> None:
    state, rule = engine.state, engine.scenario.species
    lineage = state.lineages[species]
    rows = np.flatnonzero(state.creatures["species"][: engine.tally.creatures] == species)
    sample = state.genes[rows[:: math.ceil(len(rows) / SAMPLE)]]
    state.centres[species] = sample.mean(axis=0)

    twin = _nearest(engine, lineage.kind, state.centres[species], rule.threshold / 2, species)
    if twin != NONE and state.lineages[twin].population >= lineage.population:
        _transfer(engine, rows, species, twin)
        lineage.extinct, lineage.merged_into = engine.tally.tick, twin
        last = state.creatures[int(rows[0])]
        announce(state, engine.scratch.news, Happening.MERGED, last, species)
        return

    smaller = divide(sample * _scale(engine, lineage.kind), rule.threshold, rule.least_members)
    lineage.divided_looks = 0 if smaller is None else lineage.divided_looks + 1
    if smaller is not None and lineage.divided_looks >= rule.confirmations:
        lineage.divided_looks = 0
        _split(engine, species, rows, sample[~smaller].mean(axis=0), sample[smaller].mean(axis=0))


def _split(engine: Engine, species: int, rows: Array, larger: Array, smaller: Array) -> None:
    """The larger part keeps the name. The smaller founds a species, unless one like it lives."""
    kind = engine.state.lineages[species].kind
    scale = _scale(engine, kind)
    leaving = rows[nearer_second(engine.state.genes[rows] * scale, larger * scale, smaller * scale)]
    if not 0 < len(leaving) < len(rows):
        return
    home = _nearest(engine, kind, smaller, engine.scenario.species.threshold, species)
    if home == NONE:
        if len(engine.state.lineages) >= engine.scenario.limits.species:
            return
        home = _found(engine, kind, smaller, species)
        first = engine.state.creatures[int(leaving[0])]
        announce(engine.state, engine.scratch.news, Happening.NEW_SPECIES, first, home)
    engine.state.centres[species] = larger
    _transfer(engine, leaving, species, home)


def _scale(engine: Engine, kind: int) -> Array:
    return engine.model.genes[int(kind)]["likeness"].astype(float)


def _nearest(engine: Engine, kind: int, centre: Array, within: float, besides: int) -> int:
    """The living species of the kind whose centre is nearest, or NONE."""
    state, scale = engine.state, _scale(engine, kind)
    living = np.flatnonzero((state.lineages["population"] > 0) & (state.lineages["kind"] == kind))
    living = living[living != besides]
    apart = distances(state.centres[living] * scale, centre * scale)
    return int(living[apart.argmin()]) if len(living) and apart.min() < within else NONE


def _found(engine: Engine, kind: int, centre: Array, parent: int) -> int:
    state, species = engine.state, len(engine.state.lineages)
    lineages: Any = resized(state.lineages, species + 1)
    engine.state = state._replace(lineages=lineages, centres=np.vstack([state.centres, centre]))
    new = engine.state.lineages[species]
    new.kind, new.parent, new.appeared = kind, parent, engine.tally.tick
    new.extinct = new.merged_into = NONE
    return species


def _transfer(engine: Engine, rows: Array, old: int, new: int) -> None:
    engine.state.creatures["species"][rows] = new
    engine.state.lineages[old].population -= len(rows)
    engine.state.lineages[new].population += len(rows)
