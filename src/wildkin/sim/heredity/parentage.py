"""Each creature's record of its parents' genomes, and what those say of who breeds with whom.

The record outlives the parents and doesn't depend on any log. A gene takes one byte: 1 to 255
across its range, or 0 in a creature that was not born here.
"""

from typing import NamedTuple

import numpy as np

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

_STEPS = 254


class Crosses(NamedTuple):
    """Numbers of couples with a parent from each of two clusters."""

    seen: int
    expected: float  # had the same parents paired at random


@inlined
def record_parent(model: Model, kind: int, genome: Array, record: Array) -> None:
    for gene in range(len(genome)):
        params = model.genes[kind, gene]
        span = params.high - params.low
        record[gene] = 1 + round(_STEPS * (genome[gene] - params.low) / span) if span > 0 else 1


def couples(model: Model, state: State, kind: int, rows: Array) -> Array:
    """The genomes of these creatures' parents, as [couple, parent, gene].

    A couple counts once however many young it has, as they are not separate evidence.
    """
    rows = rows[state.parents[rows].any(axis=(1, 2))]
    ids = np.column_stack([state.ancestry[name][rows] for name in ("parent_a", "parent_b")])
    firsts = np.unique(np.sort(ids, axis=1), axis=0, return_index=True)[1]
    low, high = (model.genes[int(kind)][end] for end in ("low", "high"))
    return np.asarray(low + (state.parents[rows[firsts]] - 1.0) / _STEPS * (high - low))


def count_crosses(sides: Array) -> Crosses:
    """`sides` says, as [couple, parent], which parents are of the second cluster."""
    share = sides.mean() if len(sides) else 0.0
    seen = int((sides[:, 0] != sides[:, 1]).sum())
    return Crosses(seen, 2 * share * (1 - share) * len(sides))


def reconfigured_parents(before: Model, model: Model, state: State) -> Array:
    """The records under new settings. A change to the genes' ranges makes them unreadable."""
    kinds = state.creatures["kind"]
    parents = np.zeros((len(kinds), 2, model.genes.shape[1]), np.uint8)
    for kind, genes_before in enumerate(before.genes):
        if all(
            np.array_equal(genes_before[end], model.genes[kind][end]) for end in ("low", "high")
        ):
            parents[kinds == kind] = state.parents[kinds == kind]
    return parents
