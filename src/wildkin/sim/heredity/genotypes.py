"""From a genotype to the genes that rules read. Each stage is stored only if it differs.

    state.alleles, state.copies  ->  state.genotypic  ->  state.genes
    what is passed on                what that gives      with the environment, in its sex

In a haploid world with no loci, no environment and no gene of one sex, all three are `state.genes`.
"""

import numpy as np

from wildkin.engine.params import Model, trait
from wildkin.engine.state import ALLELE, State, genes_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, absorb, normal, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.heredity import keys
from wildkin.sim.heredity.sexes import silence
from wildkin.sim.heredity.variation import impose, settle


@inlined
def ploidy_of(model: Model, state: State, row: int) -> int:
    return model.kinds[state.creatures[row].kind].genetics.ploidy


@inlined
def copies_of(model: Model, state: State, row: int) -> tuple[Array, Array]:
    """Of the plain genes. A haploid's only copy is its genotypic values, which are given twice."""
    if ploidy_of(model, state, row) == 1:
        only = genes_of(state).genotypic[row]
        return only, only
    return state.copies[row, 0], state.copies[row, 1]


@inlined
def develop(model: Model, state: State, row: int, key: Key) -> None:
    """Work out a new creature's genes from its genotype, and draw its environment."""
    if not model.has_genotypes:
        return
    kind, values = state.creatures[row].kind, genes_of(state).genotypic[row]
    for gene in range(len(values)):
        value = expressed = _value(model, state, row, gene)
        deviation = model.makeups[kind, gene].environment
        if deviation > 0:
            expressed += deviation * normal(absorb(key, keys.ENVIRONMENT), gene)
        values[gene] = _within_range(model, kind, gene, value)
        state.genes[row, gene] = _within_range(model, kind, gene, expressed)
    settle(model, kind, values)
    settle(model, kind, state.genes[row])
    silence(model, state, row)


@inlined
def set_genes(model: Model, state: State, row: int, wanted: Array) -> None:
    """Set the plain genes that are not NaN, in each copy and with no environmental part."""
    kind, values = state.creatures[row].kind, genes_of(state).genotypic[row]
    for copy in range(ploidy_of(model, state, row)):
        impose(model, kind, wanted, copies_of(model, state, row)[copy])
    if model.has_genotypes:
        for gene in range(len(values)):
            values[gene] = _within_range(model, kind, gene, _value(model, state, row, gene))
        settle(model, kind, values)
    if state.genotypic.shape[1]:
        impose(model, kind, wanted, state.genes[row])
        silence(model, state, row)


@inlined
def is_viable(model: Model, state: State, row: int, key: Key) -> bool:
    chance = trait(model.kinds[state.creatures[row].kind].breeding.viability, state.genes[row])
    return chance >= 1 or uniform(key, keys.SURVIVAL) < chance


@inlined
def _value(model: Model, state: State, row: int, gene: int) -> float:
    """A plain gene is the mean of its copies, and any other the sum over its loci."""
    kind, last = state.creatures[row].kind, ploidy_of(model, state, row) - 1
    makeup = model.makeups[kind, gene]
    if makeup.start == makeup.stop:
        one, other = copies_of(model, state, row)
        return float(np.float64(one[gene]) + other[gene]) / 2
    value = makeup.intercept
    for influence in model.influences[makeup.start : makeup.stop]:
        locus = model.loci[kind, influence.locus]
        a = int(state.alleles[row, 0, influence.locus] & ALLELE)
        b = int(state.alleles[row, last, influence.locus] & ALLELE)
        value += influence.weight * model.effects[locus.effects + a * locus.alleles + b]
    return value


@inlined
def _within_range(model: Model, kind: int, gene: int, value: float) -> float:
    params = model.genes[kind, gene]
    return min(float(params.high), max(float(params.low), value))
