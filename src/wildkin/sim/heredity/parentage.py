"""Each creature's record of its parents' genomes, and what those say of who breeds with whom.

The record outlives the parents and doesn't depend on any log. A gene takes one byte: 1 to 255
across its range, or 0 in a creature that was not born here.
"""

import numpy as np

from wildkin.engine.look import Look
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.lineages import distance

_STEPS = 254


@inlined
def record_parent(model: Model, kind: int, genome: Array, record: Array) -> None:
    for gene in range(len(genome)):
        params = model.genes[kind, gene]
        span = params.high - params.low
        record[gene] = 1 + round(_STEPS * (genome[gene] - params.low) / span) if span > 0 else 1


@inlined
def list_parents(model: Model, state: State, look: Look, kind: int, rows: Array) -> int:
    """Put the genomes of these creatures' parents in `look.parents`, and return how many.

    A couple counts once however many young it has, as they are not separate evidence.
    """
    couples, genes = 0, state.genes.shape[1]
    for row in rows:
        ancestry, is_new = state.ancestry[row], genes > 0 and state.parents[row, 0, 0] > 0
        first = min(ancestry.parent_a, ancestry.parent_b)
        second = max(ancestry.parent_a, ancestry.parent_b)
        for couple in range(couples):
            is_new &= (look.couples[couple, 0] != first) | (look.couples[couple, 1] != second)
        if is_new:
            look.couples[couples, 0], look.couples[couples, 1] = first, second
            for gene in range(genes):
                params = model.genes[kind, gene]
                for parent in range(2):
                    share = (state.parents[row, parent, gene] - 1.0) / _STEPS
                    value = params.low + share * (params.high - params.low)
                    look.parents[2 * couples + parent, gene] = value
            couples += 1
    return 2 * couples


@inlined
def count_crosses(
    model: Model, state: State, look: Look, kind: int, rows: Array, first: Array, second: Array
) -> tuple[int, float]:
    """How many couples among these creatures' parents span two clusters, and how many would have,
    had they paired at random. A parent is of the cluster with the nearer centre."""
    parents, seconds, seen, last = list_parents(model, state, look, kind, rows), 0, 0, False
    for parent in range(parents):
        genome = look.parents[parent]
        side = distance(model, kind, genome, second) < distance(model, kind, genome, first)
        seconds += side
        seen += parent % 2 == 1 and side != last
        last = side
    share = seconds / max(1, parents)
    return seen, share * (1 - share) * parents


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
