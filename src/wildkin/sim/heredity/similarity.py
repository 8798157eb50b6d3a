"""How alike two genomes are, and what that means to a mate."""

from numpy import float32, int32

from wildkin.engine.params import Model, trait
from wildkin.engine.state import State, genes_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.settings import Breeding

_STEPS = 2**20  # in a difference of 1; the sum over all genes must fit 32 bits


@inlined
def similarity(model: Model, kind: int, a: Array, b: Array) -> float:
    """1 less the weighted mean difference of the genes, each as a share of its range."""
    difference = 0.0
    for gene in range(len(a)):
        difference += _apart(model, kind, a, b, gene)
    return max(0.0, 1.0 - difference)


@inlined
def _apart(model: Model, kind: int, a: Array, b: Array, gene: int) -> float:
    apart: float = model.gene_weights[kind, gene] * abs(a[gene] - b[gene])
    return apart


@inlined
def similarity_of(model: Model, state: State, row: int, other_row: int) -> float:
    """Of two creatures of one kind, by what they have inherited."""
    values = genes_of(state).genotypic
    return similarity(model, state.creatures[row].kind, values[row], values[other_row])


@inlined
def is_more_alike(model: Model, state: State, row: int, other_row: int, level: float) -> bool:
    """Return whether `similarity_of` is above a level that is not negative.

    It first adds up the differences in whole steps, as a processor can add many of those at once.
    Each loses less than a step, so that sum decides all but the closest cases.
    """
    values, kind, steps = genes_of(state).genotypic, state.creatures[row].kind, int32(0)
    a, b = values[row], values[other_row]
    for gene in range(len(a)):
        apart = min(float32(_apart(model, kind, a, b, gene)), float32(1))
        steps = int32(steps + int32(apart * float32(_STEPS)))
    margin = (1 - level) * _STEPS - steps
    if abs(margin) > len(a) + 1:
        return bool(margin > 0)
    return similarity_of(model, state, row, other_row) > level


@inlined
def mate_appeal(similarity: float, distance: float, sight: float, params: Breeding) -> float:
    """Prefer the alike and the near, but not a near-copy of oneself."""
    excess = max(0.0, similarity - params.ideal_similarity)
    nearness = 1.0 - distance / sight
    likeness = params.similarity_weight * similarity - params.penalty * excess**2
    return likeness + params.nearness_weight * nearness


@inlined
def allure(model: Model, state: State, row: int, mate_row: int, gene: int) -> float:
    """What one of a mate's genes adds to its appeal, by the suitor's preference for that gene."""
    kind = state.creatures[row].kind
    params = model.genes[kind, gene]
    place = float(state.genes[mate_row, gene] - params.low) / float(params.high - params.low or 1)
    return trait(model.preferences[kind, gene], state.genes[row]) * place
