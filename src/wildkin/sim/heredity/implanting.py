"""Giving newcomers the genotypes that they had in another world."""

import math
from collections.abc import Mapping

from wildkin.engine.codes import Stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel
from wildkin.runtime.rng import key_of
from wildkin.scenario.fauna import Genotype
from wildkin.sim.heredity.genotypes import copies_of, develop, ploidy_of
from wildkin.sim.heredity.variation import settle


def implant_exported(
    engine: Engine, row: int, genotype: Genotype, genes: Mapping[str, float]
) -> None:
    """A gene that has an environmental part keeps its exported value, and is not drawn anew."""
    implant(engine, range(row, row + 1), genotype)
    for name, value in genes.items():
        code = engine.names.genes.index(name)
        if engine.model.makeups[engine.state.creatures[row].kind, code].environment:
            engine.state.genes[row, code] = value


def implant(engine: Engine, rows: range, genotype: Genotype) -> None:
    """What the genotype leaves out stays as it was drawn, and the environment is drawn anew.

    A haploid's one copy is doubled in a diploid. A haploid takes a diploid's first alleles, and
    the mean of its plain genes.
    """
    model, state, names = engine.model, engine.state, engine.names
    for row in rows:
        rules = engine.scenario.biologies[names.kinds[state.creatures[row].kind]]
        ploidy = rules.genetics.ploidy
        for copy in range(ploidy):
            for code, site in enumerate(engine.scenario.sites):
                if site.row in rules.loci and (given := genotype.alleles.get(site.name)):
                    state.alleles[row, copy, code] = site.alleles.index(given[copy % len(given)])
            genome = copies_of(model, state, row)[copy]
            for name, values in genotype.copies.items():
                mean = math.fsum(values) / len(values)
                genome[names.genes.index(name)] = values[copy] if len(values) == ploidy else mean
        _develop(model, state, row)


@kernel
def _develop(model: Model, state: State, row: int) -> None:
    """Its copies may be from a world that did not tie its genes as this one does."""
    me = state.creatures[row]
    for copy in range(ploidy_of(model, state, row)):
        settle(model, me.kind, copies_of(model, state, row)[copy])
    key = key_of(model.seed, state.counters[0].tick, me.id, Stream.GENOME.value)
    develop(model, state, row, key)
