"""What mushrooms leave in creatures, and the settings of fungi as kernels read them."""

from typing import Annotated

import numpy as np

from wildkin.engine import params, scratch
from wildkin.engine import state as core
from wildkin.engine.build import Builder
from wildkin.engine.layout import per_creature, per_thing
from wildkin.engine.limits import LAST_TICK, SHARE, past
from wildkin.engine.params import derived
from wildkin.engine.scratch import working
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.runtime.tables import (
    Array,
    Flag,
    Float32,
    Float64,
    Int64,
    Matrix,
    Table,
    column,
    table,
)

SPREAD, NOURISHMENT, TOXIN = range(len(FUNGUS_GENES))


class ToxinState:
    """What mushrooms have left in a creature."""

    sickened: Int64 = column(past)  # the tick in which it last was
    shuns_until: Int64 = column((0, LAST_TICK))  # a tick
    passes: Int64 = column(
        (0, LAST_TICK)
    )  # the tick from which it drops its spore, or 0 if it carries none
    toxin: Float32 = column(SHARE)  # of what sickened it, or 0 if nothing has
    spore: Annotated[Array, (np.float32, (len(FUNGUS_GENES),))] = column(SHARE)


class Plot:
    """A square of land, and the spore that has the best claim to it."""

    claim: Float64  # 0 for no spore
    x: Float32
    y: Float32
    genes: Annotated[Array, (np.float32, (len(FUNGUS_GENES),))]  # its parent's
    taken: Flag


class State(core.State):
    guts: Matrix[ToxinState] = per_creature(ToxinState)
    # [thing, gene]. A thing that is no mushroom has zeros.
    mushroom_genes: Array = per_thing(np.float32, lambda *_: (len(FUNGUS_GENES),), SHARE)


class GrowthParams:
    """The settings, as amounts and chances for one interval."""

    food: Int64
    plot: Int64
    largest: Float64
    smallest: Float64
    growth: Float64
    death: Float64
    spores: Float64
    toxin_cost: Float64
    nourishment_cost: Float64
    nearest: Float64
    furthest: Float64
    mutation_size: Float64
    starts: Annotated[Array, (np.float64, (len(FUNGUS_GENES), 2))]  # [gene, low or high]
    frozen: Annotated[Array, (np.int8, (len(FUNGUS_GENES),))]  # 1 or 0


def _growth(builder: Builder) -> Array:
    scenario, rules = builder.scenario, builder.scenario.fungi
    rows: Array = table(GrowthParams, 1)
    if rules.food:
        food = scenario.foods[rules.food]
        seconds = scenario.ticks(rules.interval) * scenario.time.tick
        builder.fill(
            rows[0],
            rules,
            food=builder.names.things.index(rules.food),
            largest=food.energy,
            smallest=rules.smallest * food.energy,
            growth=rules.growth * seconds,
            death=seconds / food.lasts,
            spores=rules.spores * seconds,
            nearest=rules.spore_range[0],
            furthest=rules.spore_range[1],
            starts=np.array([getattr(rules, gene) for gene in FUNGUS_GENES]),
            frozen=np.array([gene in rules.frozen for gene in FUNGUS_GENES]),
        )
    return rows


class Model(params.Model):
    growth: Table[GrowthParams] = derived(_growth)  # one row
    growth_ticks: int = derived(lambda it: it.scenario.ticks(it.scenario.fungi.interval))
    plots_down: int = derived(lambda it: it.scenario.fungi.shape(it.scenario.map)[0])
    plots_across: int = derived(lambda it: it.scenario.fungi.shape(it.scenario.map)[1])


def _plots(model: Model, state: State) -> Array:
    plots: Array = table(Plot, model.plots_down * state.guts.shape[1], model.plots_across)
    return plots


class Scratch(scratch.Scratch):
    plots: Matrix[Plot] = working(_plots)
