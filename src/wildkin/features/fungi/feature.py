"""What fungi add to a world."""

import math

import numpy as np

from wildkin.engine.build import Builder
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Chart, Feature, History, Tables
from wildkin.engine.limits import (
    AMOUNT,
    SHARE,
    Findings,
)
from wildkin.engine.retiming import retime_wait, ticks_of
from wildkin.features.fungi import growth, stomach
from wildkin.features.fungi.explain import fungi_notes
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.features.fungi.tables import Model, Scratch, State
from wildkin.runtime.tables import Float32, Int64, column


class Sample:
    mushrooms: Int64 = column(AMOUNT)
    mushroom_gene_spread: Float32 = column(SHARE, default=math.nan)
    mushroom_gene_nourishment: Float32 = column(SHARE, default=math.nan)
    mushroom_gene_toxin: Float32 = column(SHARE, default=math.nan)


def _measure(engine: Engine) -> tuple[float, ...]:
    genes = growth.genes_of(engine, growth.mushroom_rows(engine))
    means = genes.mean(axis=0, dtype=np.float64) if len(genes) else [math.nan] * len(FUNGUS_GENES)
    return len(genes), *means


def _adjust(builder: Builder) -> None:
    model, names, fungi = builder.model, builder.names, builder.scenario.fungi
    type_id = names.things.index(str(fungi.food))
    food = model.things[type_id]
    food.is_alive, food.least_energy = True, fungi.button * food.energy
    model.soils[type_id] &= [name in (fungi.soil or names.terrain) for name in names.terrain]


def _invariants(model: Model, state: State) -> Findings:
    is_fungus = state.things["type_id"] == model.growth[0].food
    yield "only mushrooms have genes", state.mushroom_genes[~is_fungus] == 0
    yield "no mushroom rots while it lives", state.things["rot"][is_fungus] == 0


def _reconfigure(before: Tables, after: Tables) -> None:
    guts, worlds = after.state.guts[:, 0], (before, after)
    retime_wait(after, guts["shuns_until"], *(ticks_of(it, "stomach", "aversion") for it in worlds))
    passages = (np.maximum(1, ticks_of(it, "stomach", "passage")) for it in worlds)
    retime_wait(after, guts["passes"], *passages)


_CHART = Chart(
    "Mushrooms' genes", "mean genes", {gene: f"mushroom_gene_{gene}" for gene in FUNGUS_GENES}
)
FUNGI = Feature(
    "fungi",
    is_on=lambda scenario: bool(scenario.fungi.food),
    state=State,
    model=Model,
    scratch=Scratch,
    systems=(growth.seed_genes, growth.grow_and_spore, stomach.warn, stomach.dose, stomach.digest),
    history=History(Sample, _measure, _CHART),
    explain=fungi_notes,
    invariants=_invariants,
    adjust=_adjust,
    reconfigure=_reconfigure,
    things_added=growth.seed_genes,
    most_things=lambda scenario: math.prod(scenario.fungi.shape(scenario.map)),
)
