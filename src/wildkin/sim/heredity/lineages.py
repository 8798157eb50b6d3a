"""The table of species: founding one, and finding one for newcomers from outside.

Newcomers are the last rows from `first` on, and all of one kind. Placing them uses `Scratch.turns`.
"""

import math

import numpy as np

from wildkin.engine.codes import NONE, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, genes_of
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array

ADMIT, SET_APART, SET_APART_IF_UNLIKE = range(3)


@kernel
def classify(model: Model, state: State, scratch: Scratch, first: int, how: int) -> None:
    """Place newcomers, for Python. A kernel calls the functions below."""
    if how == ADMIT:
        admit(model, state, scratch, first)
    elif how == SET_APART or is_unlike(model, state, scratch, first):
        set_apart(state, scratch, first)


@inlined
def admit(model: Model, state: State, scratch: Scratch, first: int) -> None:
    """Newcomers join the nearest living species of their kind, or found one."""
    rows, centre = scratch.turns[: _list_newcomers(state, scratch, first)], scratch.look.centres[0]
    kind = state.creatures[first].kind
    species = nearest(model, state, kind, centre, math.inf, NONE)
    if species == NONE:
        species = found(state, kind, centre, NONE)
    for row in rows:
        state.creatures[row].species = species
    state.lineages[species].population += len(rows)


@inlined
def set_apart(state: State, scratch: Scratch, first: int) -> None:
    """Make newcomers a species of their own, whichever they were admitted to."""
    rows, centre = scratch.turns[: _list_newcomers(state, scratch, first)], scratch.look.centres[0]
    species = state.creatures[first].species
    are_alone = state.lineages[species].population == len(rows)
    for row in rows:
        are_alone &= state.creatures[row].species == species
    if are_alone:
        for gene in range(len(centre)):
            state.centres[species, gene] = centre[gene]
    else:
        transfer(state, rows, found(state, state.creatures[first].kind, centre, NONE))


@inlined
def is_unlike(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """Whether a newcomer is within the threshold of no species, and may found one."""
    kind, within = state.creatures[row].kind, model.species[0].threshold
    like = nearest(model, state, kind, genes_of(state).genotypic[row], within, NONE)
    return like == NONE and may_found(model, state, scratch, row)


@inlined
def _list_newcomers(state: State, scratch: Scratch, first: int) -> int:
    """Return how many they are, and leave their mean genome in the first of `look.centres`."""
    rows = scratch.turns[: state.counters[0].creatures - first]
    for place in range(len(rows)):
        rows[place] = first + place
    mean_genome(state, rows, scratch.look.centres[0])
    return len(rows)


@inlined
def mean_genome(state: State, rows: Array, mean: Array) -> None:
    for gene in range(len(mean)):
        mean[gene] = 0
    for row in rows:
        for gene in range(len(mean)):
            mean[gene] += genes_of(state).genotypic[row, gene]
    for gene in range(len(mean)):
        mean[gene] /= np.float32(len(rows))


@inlined
def distance(model: Model, kind: int, genome: Array, other: Array) -> float:
    total = 0.0
    for gene in range(len(genome)):
        scale = np.float64(model.gene_weights[kind, gene])
        total += abs(genome[gene] * scale - other[gene] * scale)
    return total


@inlined
def nearest(
    model: Model, state: State, kind: int, centre: Array, within: float, besides: int
) -> int:
    """The living species of the kind whose centre is nearest, or NONE."""
    best = NONE
    for species in range(state.counters[0].lineages):
        lineage = state.lineages[species]
        if lineage.population and lineage.kind == kind and species != besides:
            apart = distance(model, kind, state.centres[species], centre)
            if apart < within:
                best, within = species, apart
    return best


@inlined
def may_found(model: Model, state: State, scratch: Scratch, founder: int) -> bool:
    """Whether one more species may live. If not, an event says so."""
    living = 0
    for species in range(state.counters[0].lineages):
        living += state.lineages[species].population > 0
    if living >= model.species_limit:
        emit(state, scratch.buffer, EventType.REFUSED_SPECIES.value, state.creatures[founder], NONE)
    return living < model.species_limit


@inlined
def found(state: State, kind: int, centre: Array, parent: int) -> int:
    """Add a species that has no members yet, and return its id."""
    counters = state.counters[0]
    species = counters.lineages
    counters.lineages += 1
    new = state.lineages[species]
    new.kind, new.parent, new.appeared, new.next_id = kind, parent, counters.tick, counters.next_id
    new.extinct = new.merged_into = NONE
    for gene in range(len(centre)):
        state.centres[species, gene] = centre[gene]
    return species


@inlined
def transfer(state: State, rows: Array, species: int) -> None:
    for row in rows:
        me = state.creatures[row]
        state.lineages[me.species].population -= 1
        me.species = species
    state.lineages[species].population += len(rows)
