"""Fungi: food that grows, dies, and spreads by spores that inherit and mutate.

A cap casts spores in proportion to its size, so every bite costs it. Toxin slows a mushroom.
Nourishment lets the cap grow bigger, but takes from its spores. Spread throws them further: past
its neighbours' plots, and perhaps past the soil.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from wildkin.engine.codes import NOURISHMENT, SPREAD, TOXIN, Stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State, Thing, in_use
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import Key, between, key_of, normal, uniform, uniforms
from wildkin.runtime.tables import Array, Flag, Float32, Float64, Matrix, Table, table
from wildkin.sim.food.food import add_thing
from wildkin.sim.land.paths import is_open, offset
from wildkin.sim.land.terrain import fertile_terrains

_GENES = len(FUNGUS_GENES)


class Plot:
    """A square of land, and the spore that has the best claim to it."""

    claim: Float64  # 0 for no spore
    x: Float32
    y: Float32
    genes: Annotated[Array, (np.float32, (_GENES,))]  # its parent's
    taken: Flag


class GrowthParams(NamedTuple):
    """The settings, as amounts and chances for one interval."""

    food: int
    plot: int
    largest: float
    smallest: float
    growth: float
    death: float
    spores: float
    toxin_cost: float
    nourishment_cost: float
    nearest: float
    furthest: float
    mutation_size: float
    fertile: Array  # [terrain]
    starts: Array  # [gene, low or high]
    frozen: Array  # [gene]


def spurt_of(engine: Engine) -> GrowthParams:
    scenario, rules = engine.scenario, engine.scenario.fungi
    food = scenario.foods[str(rules.food)]
    seconds = scenario.ticks(rules.interval) * engine.model.dt
    return GrowthParams(
        food=engine.names.things.index(str(rules.food)),
        plot=rules.plot,
        largest=food.energy,
        smallest=rules.smallest * food.energy,
        growth=rules.growth * seconds,
        death=seconds / food.lasts,
        spores=rules.spores * seconds,
        toxin_cost=rules.toxin_cost,
        nourishment_cost=rules.nourishment_cost,
        nearest=rules.spore_range[0],
        furthest=rules.spore_range[1],
        mutation_size=rules.mutation_size,
        fertile=fertile_terrains(engine),
        starts=np.array([getattr(rules, gene) for gene in FUNGUS_GENES]),
        frozen=np.array([gene in rules.frozen for gene in FUNGUS_GENES]),
    )


def mushrooms(engine: Engine) -> Table[Thing]:
    """A copy of their rows."""
    things = in_use(engine.state).things
    return things[engine.model.things["is_fungus"][things["type_id"]]]


def seed_genes(engine: Engine, first: int = 0) -> None:
    """Give founders' genes to the mushrooms among the things from this row on."""
    things = in_use(engine.state).things[first:]
    new = engine.model.things["is_fungus"][things["type_id"]]
    if new.any():
        low, high = spurt_of(engine).starts.T
        draws = uniforms(engine.model.seed, 0, things["id"][new], Stream.ENDOWMENT.value, _GENES)
        things["genes"][new] = low + (high - low) * draws


def grow_and_spore(engine: Engine) -> None:
    scenario, rules = engine.scenario, engine.scenario.fungi
    if not rules.food or engine.counters.tick % scenario.ticks(rules.interval):
        return
    spurt, plots = spurt_of(engine), table(Plot, *scenario.plots_shape())
    _grow_and_cast(engine.model, engine.state, spurt, plots)
    sown = plots[(plots["claim"] > 0) & ~plots["taken"]]
    _sprout(engine.model, engine.state, spurt, sown)


@kernel
def _grow_and_cast(model: Model, state: State, spurt: GrowthParams, plots: Matrix[Plot]) -> None:
    counters = state.counters[0]
    for thing in state.things[: counters.things]:
        if thing.type_id == spurt.food and not thing.held:
            _live(model, state, spurt, plots, thing)
    for row in range(counters.creatures):
        me, gut = state.creatures[row], state.guts[row, 0]
        if 0 < gut.passes <= counters.tick and not me.held:
            key = key_of(model.seed, counters.tick, me.id, Stream.DROPPING.value)
            _land(model, state, spurt, plots, key, gut.spore, me.x, me.y)
            gut.passes = 0


@inlined
def _live(model: Model, state: State, spurt: GrowthParams, plots: Matrix[Plot], me: Thing) -> None:
    """Off the soil, a mushroom only waits to die."""
    counters = state.counters[0]
    key = key_of(model.seed, counters.tick, me.id, Stream.MUSHROOM.value)
    if uniform(key, 1) < spurt.death:
        counters.ledger.rotted += me.energy
        me.energy = 0.0
        return
    plots[int(me.y) // spurt.plot, int(me.x) // spurt.plot].taken = True
    if not spurt.fertile[state.terrain[int(me.y), int(me.x)]]:
        return
    vigour = 1 - spurt.toxin_cost * me.genes[TOXIN]
    ripe = spurt.smallest + (spurt.largest - spurt.smallest) * me.genes[NOURISHMENT]
    if me.energy < ripe:
        energy = min(ripe, me.energy + spurt.growth * vigour)
        counters.ledger.grown += energy - me.energy
        me.energy = energy
    fertility = vigour * (1 - spurt.nourishment_cost * me.genes[NOURISHMENT])
    if uniform(key, 2) < spurt.spores * fertility * me.energy / spurt.largest:
        reach = spurt.nearest + (spurt.furthest - spurt.nearest) * me.genes[SPREAD]
        x, y = offset(me.x, me.y, math.tau * uniform(key, 3), reach * math.sqrt(uniform(key, 4)))
        _land(model, state, spurt, plots, key, me.genes, x, y)


@inlined
def _land(
    model: Model,
    state: State,
    spurt: GrowthParams,
    plots: Matrix[Plot],
    key: Key,
    genes: Array,
    x: float,
    y: float,
) -> None:
    """Spores that share a plot draw lots for it: the order of rows would favour one direction."""
    if not is_open(model, state, x, y) or not spurt.fertile[state.terrain[int(y), int(x)]]:
        return
    plot, claim = plots[int(y) // spurt.plot, int(x) // spurt.plot], 1 - uniform(key, 0)
    if claim > plot.claim:
        plot.claim, plot.x, plot.y = claim, x, y
        for gene in range(_GENES):
            plot.genes[gene] = genes[gene]


@kernel
def _sprout(model: Model, state: State, spurt: GrowthParams, sown: Table[Plot]) -> None:
    counters = state.counters[0]
    energy = min(spurt.growth, spurt.smallest)
    for plot in sown:
        me = add_thing(model, state, spurt.food, energy, plot.x, plot.y)
        counters.ledger.grown += energy
        key = key_of(model.seed, counters.tick, me.id, Stream.ENDOWMENT.value)
        for gene in range(_GENES):
            if spurt.frozen[gene]:
                me.genes[gene] = between(key, gene, spurt.starts[gene, 0], spurt.starts[gene, 1])
            else:
                mutated = plot.genes[gene] + spurt.mutation_size * normal(key, gene)
                me.genes[gene] = 1 - abs(1 - mutated % 2)  # reflected into [0, 1]
