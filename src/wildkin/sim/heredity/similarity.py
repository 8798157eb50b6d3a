"""How alike two genomes are, and what that means to a mate."""

from wildkin.engine.params import Model, trait
from wildkin.engine.state import State, genes_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.settings import Breeding


@inlined
def similarity(model: Model, kind: int, a: Array, b: Array) -> float:
    """1 less the weighted mean difference of the genes, each as a share of its range."""
    difference = 0.0
    for gene in range(len(a)):
        difference += model.genes[kind, gene].likeness * abs(a[gene] - b[gene])
    return max(0.0, 1.0 - difference)


@inlined
def similarity_of(model: Model, state: State, row: int, other_row: int) -> float:
    """Of two creatures of one kind, by what they have inherited."""
    values = genes_of(state).genotypic
    return similarity(model, state.creatures[row].kind, values[row], values[other_row])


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
