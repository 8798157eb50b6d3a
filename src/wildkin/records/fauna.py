"""Creatures set down as plain data for another world: one of them, or every species."""

from typing import Any

import numpy as np

from wildkin.engine import dataframes
from wildkin.engine.codes import NONE, Guild, Sex, labels
from wildkin.engine.engine import Engine
from wildkin.engine.state import ALLELE, genes_of, in_use
from wildkin.records import tables
from wildkin.records.description import describe
from wildkin.records.phenotype import Phenotype, rounded
from wildkin.runtime import maths
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.scenario import fauna
from wildkin.scenario.schema import Biology
from wildkin.sim.body.appearance import features
from wildkin.sim.body.settings import ALL_FEATURES
from wildkin.sim.heredity.genotypes import copies_of, ploidy_of

SAMPLED_GENOMES = 100  # of a species
MAX_SAMPLED_GENES = 1_000_000  # of all, to keep the pack within what can be read
HAUNT_CELLS = 24  # along the map's longer side


def export(engine: Engine, creature_id: int) -> fauna.ExportedCreature:
    row, names = engine.row_of(creature_id), engine.names
    me = engine.state.creatures[row]
    rules = engine.scenario.biologies[names.kinds[me.kind]]
    levels = dict(zip(names.needs, engine.state.needs[row].clip(0, 1), strict=True))
    age = float(dataframes.seconds(engine, engine.counters.tick - me.born))
    sex: Any = None if me.sex == NONE else labels(Sex)[me.sex]
    return fauna.ExportedCreature(
        **fauna.ExportedCreature.heading(),
        kind=names.kinds[me.kind],
        species=tables.species(engine, np.array([me.species]))["name"].item(),
        age=min(max(0.0, age), float(me.life_span)),
        sex=sex,
        genes=_genome(engine, rules, engine.state.genes[row]),
        genotype=genotype_of(engine, row) if engine.scenario.has_genotypes else None,
        needs={name: _shortest(levels[name]) for name in rules.needs},
    )


def pack(engine: Engine) -> fauna.Pack:
    creatures = in_use(engine.state).creatures
    if not len(creatures):
        raise WildkinError(f"{engine.scenario.name}: nothing is alive, so there is no fauna.")
    by_id = np.argsort(creatures["id"])
    living = tables.species(engine, np.flatnonzero(engine.lineages["population"]))
    largest = living.sort("population", descending=True, maintain_order=True).head(
        fauna.MAX_SPECIES
    )
    values = len(engine.names.genes)
    if engine.scenario.has_genotypes:
        values += 3 * (values + len(engine.scenario.sites))  # a list, and two copies in it
    sampled = max(1, min(SAMPLED_GENOMES, MAX_SAMPLED_GENES // len(largest) // max(1, values)))
    return fauna.Pack(
        **fauna.Pack.heading(),
        source=fauna.Source(
            scenario=engine.scenario.name,
            seed=engine.model.seed,
            time=float(dataframes.seconds(engine, engine.counters.tick)),
            generation=rounded(in_use(engine.state).ancestry["generation"].mean()),
        ),
        map=fauna.Extent(**engine.scenario.map.model_dump(include=set(fauna.Extent.model_fields))),
        species=[
            _species(engine, name, kind, by_id[creatures["species"][by_id] == species], sampled)
            for species, name, kind in largest["id", "name", "kind"].rows()
        ],
    )


def features_of(engine: Engine, kind: str, genome: fauna.Genome) -> dict[str, float]:
    """Return each feature of the figure that a genome is drawn as."""
    genes = np.array([[genome.get(name, 0) for name in engine.names.genes]])
    [shares] = features(engine, np.array([engine.names.kinds.index(kind)]), genes)
    return dict(zip(ALL_FEATURES, shares.tolist(), strict=True))


def _species(
    engine: Engine, name: str, kind: str, rows: Array, sampled: int
) -> fauna.PackedSpecies:
    members, genomes = engine.state.creatures[rows], genes_of(engine.state).genotypic[rows]
    rules = engine.scenario.biologies[kind]
    mean = _genome(engine, rules, genomes.mean(axis=0, dtype=float))
    guild: Any = labels(Guild)[np.bincount(members["guild"]).argmax()]
    typical = Phenotype(engine.scenario, rules, mean, guild, features_of(engine, kind, mean))
    sample = np.linspace(0, len(rows) - 1, min(len(rows), sampled)).round().astype(int)
    return fauna.PackedSpecies(
        name=name,
        kind=kind,
        guild=guild,
        description=describe(typical),
        population=len(rows),
        body=typical.body(),
        diet=typical.diet(),
        habitat=_habitat(engine, members["x"], members["y"]),
        looks=typical.looks(),
        genes=mean,
        genomes=[_genome(engine, rules, genome) for genome in genomes[sample]],
        genotypes=[
            genotype_of(engine, row) for row in rows[sample] if engine.scenario.has_genotypes
        ],
    )


def genotype_of(engine: Engine, row: int) -> fauna.Genotype:
    model, state = engine.model, engine.state
    rules = engine.scenario.biologies[engine.names.kinds[state.creatures[row].kind]]
    ploidy = ploidy_of(model, state, row)
    held = zip(
        engine.scenario.sites, (state.alleles[row, :ploidy] & ALLELE).T.tolist(), strict=True
    )
    copies = [_genome(engine, rules, copies_of(model, state, row)[it]) for it in range(ploidy)]
    return fauna.Genotype(
        alleles={
            site.name: [site.alleles[it] for it in codes]
            for site, codes in held
            if site.row in rules.loci
        },
        copies={
            name: [it[name] for it in copies] for name, gene in rules.genes.items() if not gene.loci
        },
    )


def _genome(engine: Engine, rules: Biology, values: Array) -> fauna.Genome:
    """Single precision can leave a gene a hair outside its range, where no world would take it."""
    by_name = dict(zip(engine.names.genes, values, strict=True))
    return {
        name: min(max(gene.range[0], _shortest(by_name[name])), gene.range[1])
        for name, gene in rules.genes.items()
    }


def _shortest(value: float) -> float:
    """The fewest digits that give the same number in single precision."""
    return float(str(np.float32(value)))


def _habitat(engine: Engine, x: Array, y: Array) -> fauna.SpeciesHabitat:
    tiles = y.astype(int), x.astype(int)
    counts = np.bincount(engine.state.terrain[tiles])
    commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    low, high = np.quantile(engine.state.elevation[tiles], (0.1, 0.9))
    return fauna.SpeciesHabitat(
        terrain={engine.names.terrain[code]: rounded(counts[code] / len(x)) for code in commonest},
        elevation=(rounded(low), rounded(high)),
        haunts=_haunts(engine, x, y),
    )


def _haunts(engine: Engine, x: Array, y: Array) -> list[fauna.Haunt]:
    """A group for each cell of a coarse grid. Its place is a member's: a mean may be in a lake."""
    side = max(engine.state.terrain.shape) / HAUNT_CELLS
    cells = y // side * HAUNT_CELLS + x // side
    haunts = []
    for cell in np.unique(cells):
        group = np.flatnonzero(cells == cell)
        middle = group[maths.hypot(x[group] - x[group].mean(), y[group] - y[group].mean()).argmin()]
        east, south = engine.scenario.map.to_units(float(x[middle]), float(y[middle]))
        haunts.append(fauna.Haunt(x=round(east, 5), y=round(south, 5), count=len(group)))
    return sorted(haunts, key=lambda haunt: -haunt.count)
