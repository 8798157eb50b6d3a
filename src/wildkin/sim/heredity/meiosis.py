"""Making genotypes: drawn for those who have no parents here, and by meiosis for the rest."""

import math

from wildkin.engine.params import Model
from wildkin.engine.state import ALLELE, MUTATED, OF_SECOND, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, absorb, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.heredity import keys
from wildkin.sim.heredity.genotypes import copies_of, develop, is_viable, ploidy_of
from wildkin.sim.heredity.variation import draw_genome, inherit

MAX_DRAWS = 64  # of a founder's genotype, in search of one that is viable


@inlined
def draw_founder(
    model: Model, state: State, row: int, key: Key, genes: Array, alleles: Array
) -> None:
    """Give a new row the genotype of a conception that survived, and the genes that follow.

    `genes` has values to fix, or NaN. `alleles` has the copies to give of each, or NaN.
    """
    kind = state.creatures[row].kind
    for _ in range(MAX_DRAWS):
        copy_key = key
        for copy in range(ploidy_of(model, state, row)):
            draw_genome(model, kind, copy_key, genes, copies_of(model, state, row)[copy])
            _draw_alleles(model, kind, absorb(copy_key, keys.LOCI), state.alleles[row, copy])
            copy_key = absorb(copy_key, keys.NEXT_COPY)
        _give_alleles(model, kind, alleles, state.alleles[row])
        develop(model, state, row, key)
        if model.kinds[kind].breeding.viability.gene < 0 or is_viable(model, state, row, key):  # type: ignore[union-attr]
            break
        key = absorb(key, keys.REDRAW)


@inlined
def _draw_alleles(model: Model, kind: int, key: Key, haplotype: Array) -> None:
    for locus in range(len(haplotype)):
        params, draw, allele = model.loci[kind, locus], uniform(key, locus), 0
        while allele < params.alleles - 1:
            if draw < model.allele_shares[kind, params.first + allele]:
                break
            allele += 1
        haplotype[locus] = allele


@inlined
def _give_alleles(model: Model, kind: int, wanted: Array, haplotypes: Array) -> None:
    """They fill a locus's copies from the first, in the order of its alleles."""
    for locus in range(haplotypes.shape[1]):
        params, copy = model.loci[kind, locus], 0
        for allele in range(min(params.alleles, len(wanted) - params.first)):
            for _ in range(_copies(wanted[params.first + allele])):
                haplotypes[copy, locus] = allele
                copy += 1


@inlined
def _copies(wanted: float) -> int:
    return 0 if math.isnan(wanted) else int(wanted)


@inlined
def can_have(model: Model, kind: int, wanted: Array) -> bool:
    """Whether a kind has these alleles, and copies enough for them."""
    given = found = 0.0
    fits = True
    for copies in wanted:
        given += 0.0 if math.isnan(copies) else copies
    for params in model.loci[kind]:
        here = 0
        for code in range(params.first, min(params.first + params.alleles, len(wanted))):
            here += _copies(wanted[code])
        fits &= here <= model.kinds[kind].genetics.ploidy
        found += here
    return fits and found == given


@inlined
def fertilise(
    model: Model,
    state: State,
    row: int,
    key: Key,
    parents: tuple[int, int],
    strangers: tuple[int, int],
) -> None:
    """Give a child its genotype. Each copy is a mosaic of two others, and then mutates.

    A diploid has a copy from each parent, made from that parent's two. A haploid's one copy is
    made from its two parents' copies. Shuffled genes come from the strangers instead.
    """
    kind, last = state.creatures[row].kind, ploidy_of(model, state, row) - 1
    for copy in range(last + 1):
        second = copy if last else 1
        a, b, one, other = parents[copy], parents[second], strangers[copy], strangers[second]
        # Genes that don't recombine come from the leading copy, so in a diploid either may lead.
        lead = last * int(uniform(key, keys.LEADING_COPY) < 0.5)
        own = copies_of(model, state, a)[lead], copies_of(model, state, b)[last - lead]
        shuffled = copies_of(model, state, one)[lead], copies_of(model, state, other)[last - lead]
        inherit(model, kind, key, own, shuffled, copies_of(model, state, row)[copy])
        sources = state.alleles[a, 0], state.alleles[b, last]
        _recombine(model, kind, absorb(key, keys.LOCI), sources, state.alleles[row, copy])
        key = absorb(key, keys.NEXT_COPY)


@inlined
def _recombine(
    model: Model, kind: int, key: Key, sources: tuple[Array, Array], made: Array
) -> None:
    """Walk along the map, switching between the sources. Each allele is marked with its origin."""
    source = 0
    for place in range(len(made)):
        locus = model.loci[kind, place].in_order
        params = model.loci[kind, locus]
        if not params.alleles:
            break
        source ^= int(uniform(key, 3 * place) < model.loci[kind, place].switch)
        allele = int(sources[source][locus] & ALLELE)
        if params.mutation_rate and uniform(key, 3 * place + 1) < params.mutation_rate:
            step = 1 + int(uniform(key, 3 * place + 2) * (params.alleles - 1))
            allele = (allele + step) % params.alleles | MUTATED
        made[locus] = allele | source * OF_SECOND
