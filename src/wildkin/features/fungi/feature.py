"""What fungi add to a world."""

import math

import numpy as np

from wildkin.engine.build import Builder
from wildkin.engine.feature import Chart, Feature, History, Tables
from wildkin.engine.limits import (
    AMOUNT,
    SHARE,
    Findings,
)
from wildkin.engine.retiming import retime_wait, ticks_of
from wildkin.engine.scratch import last_sample
from wildkin.engine.system import serial
from wildkin.features.fungi import growth, stomach
from wildkin.features.fungi.explain import fungi_notes
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.features.fungi.tables import NOURISHMENT, SPREAD, TOXIN, Model, Scratch, State
from wildkin.runtime.tables import Float32, Int64, column


class Sample:
    mushrooms: Int64 = column(AMOUNT)
    mushroom_gene_spread: Float32 = column(SHARE, default=math.nan)
    mushroom_gene_nourishment: Float32 = column(SHARE, default=math.nan)
    mushroom_gene_toxin: Float32 = column(SHARE, default=math.nan)


@serial
def count_mushrooms(model: Model, state: State, scratch: Scratch) -> None:
    if scratch.counts[0].is_sampling:
        sample = last_sample(scratch)
        count, spread, nourishment, toxin = 0, 0.0, 0.0, 0.0
        for row in range(state.counters[0].things):
            if model.things[state.things[row].type_id].is_alive:
                count += 1
                spread += np.float64(state.mushroom_genes[row, SPREAD])
                nourishment += np.float64(state.mushroom_genes[row, NOURISHMENT])
                toxin += np.float64(state.mushroom_genes[row, TOXIN])
        sample.mushrooms, among = count, count if count else math.nan
        sample.mushroom_gene_spread, sample.mushroom_gene_toxin = spread / among, toxin / among
        sample.mushroom_gene_nourishment = nourishment / among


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
    systems=(
        growth.seed_genes,
        growth.grow_and_spore,
        stomach.warn,
        stomach.dose,
        stomach.digest,
        count_mushrooms,
    ),
    history=History(Sample, count_mushrooms, _CHART),
    explain=fungi_notes,
    invariants=_invariants,
    adjust=_adjust,
    reconfigure=_reconfigure,
    most_things=lambda scenario: math.prod(scenario.fungi.shape(scenario.map)),
)
