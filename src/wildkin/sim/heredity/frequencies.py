"""Counting alleles, for a row of history."""

from wildkin.engine.params import Model
from wildkin.engine.state import ALLELE, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array


@inlined
def count_alleles(model: Model, state: State, counts: Array) -> None:
    """`counts` has the copies and then the heterozygotes, of each kind's alleles in turn.

    Eggs are counted.
    """
    for code in range(counts.shape[1]):
        counts[0, code] = counts[1, code] = 0
    for row in range(state.counters[0].creatures if counts.shape[1] else 0):
        kind = state.creatures[row].kind
        last, offset = model.kinds[kind].genetics.ploidy - 1, kind * model.allele_shares.shape[1]
        one, other = state.alleles[row, 0], state.alleles[row, last]
        for locus, params in enumerate(model.loci[kind]):
            if params.alleles:
                a = offset + params.first + int(one[locus] & ALLELE)
                b = offset + params.first + int(other[locus] & ALLELE)
                counts[0, a] += 1
                counts[0, b] += last
                counts[1, a] += a != b
                counts[1, b] += a != b
