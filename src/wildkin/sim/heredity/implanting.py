"""Giving newcomers the genotypes that they had in another world."""

import math

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.engine.engine import Engine
from wildkin.engine.events import note_genome, note_genotype
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel
from wildkin.runtime.rng import key_of
from wildkin.runtime.tables import Array
from wildkin.scenario.fauna import Genome, Genotype
from wildkin.sim.body.alteration import alter
from wildkin.sim.heredity.genotypes import copies_of, develop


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


def restore(engine: Engine, genotype: Genotype, genes: Genome, levels: Array) -> None:
    """Make the creature that has just been spawned what it was, with its own environment."""
    model, state, row = engine.model, engine.state, int(engine.counters.creatures) - 1
    implant(engine, range(row, row + 1), genotype)
    for name, value in genes.items():
        code = engine.names.genes.index(name)
        if model.makeups[state.creatures[row].kind, code].environment:
            state.genes[row, code] = value
    alter(model, state, row, row + 1, np.full(len(engine.names.genes), np.nan), levels)
    buffer = engine.scratch.buffer
    for log, note in (("genomes", note_genome), ("genotypes", note_genotype)):
        buffer.counts[log] -= 1  # the row that the Spawn left
        note(state, buffer, row)


@kernel
def _develop(model: Model, state: State, row: int) -> None:
    key = key_of(model.seed, state.counters[0].tick, state.creatures[row].id, Stream.GENOME.value)
    develop(model, state, row, key)
