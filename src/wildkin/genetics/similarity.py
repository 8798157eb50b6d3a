"""How alike two genomes are, and what that means to a mate."""

from wildkin.core.jit import inlined
from wildkin.core.rows import Array
from wildkin.model.laws import Model
from wildkin.scenario.breeding import Breeding


@inlined
def similarity(model: Model, kind: int, a: Array, b: Array) -> float:
    """1 less the weighted mean difference of the genes, each as a share of its range."""
    difference = 0.0
    for gene in range(len(a)):
        difference += model.genes[kind, gene].likeness * abs(a[gene] - b[gene])
    return max(0.0, 1.0 - difference)


@inlined
def mate_appeal(similarity: float, distance: float, sight: float, law: Breeding) -> float:
    """Prefer the alike and the near, but not a near-copy of oneself."""
    excess = max(0.0, similarity - law.ideal_similarity)
    nearness = 1.0 - distance / sight
    likeness = law.similarity_weight * similarity - law.penalty * excess**2
    return likeness + law.nearness_weight * nearness
