"""Fills the model's tables of loci, and of what genes are made of."""

from itertools import accumulate, product
from typing import Any

import numpy as np

from wildkin.engine.names import Names
from wildkin.engine.params import Influence, LocusParams, Makeup
from wildkin.runtime import maths
from wildkin.runtime.tables import dtype_of, table
from wildkin.scenario.loci import architecture, genetic_map
from wildkin.scenario.schema import Biology, Scenario

_UNLINKED = 0.5


def tables_of_loci(scenario: Scenario, names: Names) -> dict[str, Any]:
    """Return those members of the model, by name."""
    kinds, sites = len(names.kinds), scenario.sites
    loci, makeups = table(LocusParams, kinds, len(sites)), table(Makeup, kinds, len(names.genes))
    shares = np.ones((kinds, scenario.allele_count))
    effects: list[float] = []
    influences: list[tuple[int, float]] = []
    for kind, rules in enumerate(scenario.biologies.values()):
        for row, locus in sorted(rules.loci.items()):
            alleles, summed = len(locus.alleles), np.array([*accumulate(locus.shares())])
            for code, site in enumerate(sites):
                if site.row == row:
                    params = loci[kind, code]
                    params.first, params.alleles, params.effects = site.first, alleles, len(effects)
                    params.mutation_rate = locus.mutation_rate
                    shares[kind, site.first : site.first + alleles] = summed / summed[-1]
            effects += (locus.effect(*pair) for pair in product(range(alleles), repeat=2))
        _fill_map(loci[kind], rules, [it.name for it in sites])
        for code, name in enumerate(names.genes):
            if (gene := rules.genes.get(name)) and (gene.loci or gene.has_environment):
                parts, first = architecture(rules, name), len(influences)
                influences += (
                    (locus, parts.scale * gene.loci[site.row])
                    for locus, site in enumerate(sites)
                    if site.row in gene.loci
                )
                makeups[kind, code] = parts.base, parts.environment, first, len(influences)
    return {
        "loci": loci,
        "allele_shares": shares,
        "effects": np.array(effects, float),
        "influences": np.array(influences, dtype_of(Influence)),
        "makeups": makeups,
    }


def _fill_map(loci: Any, rules: Biology, names: list[str]) -> None:
    """The places past those of a kind's own loci hold the loci that it lacks."""
    codes = {name: code for code, name in enumerate(names)}
    before: tuple[int | None, float] = None, 0
    for place, (name, chromosome, position) in enumerate(genetic_map(rules)):
        is_linked = chromosome is not None and chromosome == before[0]
        loci[place].in_order = codes.pop(name)
        loci[place].switch = _haldane(position - before[1]) if is_linked else _UNLINKED
        before = chromosome, position
    loci["in_order"][len(names) - len(codes) :] = list(codes.values())


def _haldane(centimorgans: float) -> float:
    """The chance of an odd number of crossovers, if they don't interfere."""
    return (1 - maths.exp(-min(centimorgans, 5000) / 50)) / 2
