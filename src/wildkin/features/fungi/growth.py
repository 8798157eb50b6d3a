"""Fungi: food that grows, dies, and spreads by spores that inherit and mutate.

A cap casts spores in proportion to its size, so every bite costs it. Toxin slows a mushroom.
Nourishment lets the cap grow bigger, but takes from its spores. Spread throws them further: past
its neighbours' plots, and perhaps past the soil.
"""

import math

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, rule, run_steps
from wildkin.engine.state import Thing
from wildkin.engine.system import serial
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.features.fungi.tables import NOURISHMENT, SPREAD, TOXIN, Model, Plot, Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, between, key_of, normal, uniform
from wildkin.runtime.tables import Array, Matrix
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.compaction import note_if_spent
from wildkin.sim.food.food import add_thing
from wildkin.sim.land.paths import is_open, offset

_GENES = len(FUNGUS_GENES)


def mushroom_rows(engine: Engine) -> Array:
    """Return the rows of the things that are mushrooms."""
    types = engine.state.things["type_id"][: engine.counters.things]
    return np.flatnonzero(engine.model.things["is_alive"][types])


def genes_of(engine: Engine, rows: Array) -> Array:
    """Return [thing, gene] for these rows of things, even in a world with no fungi."""
    genes = State.of(engine).mushroom_genes
    return genes[rows] if genes.shape[1] else np.zeros((len(rows), _GENES), genes.dtype)


def seed_genes(engine: Engine) -> None:
    run_steps(engine, endow, thing=0)


@rule(BaseCommand)
def endow(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Give founders' genes to the mushrooms among the things, from the outcome's on."""
    for row in range(scratch.outcome[0].thing, state.counters[0].things):
        if model.things[state.things[row].type_id].is_alive:
            key = key_of(model.seed, 0, state.things[row].id, Stream.ENDOWMENT.value)
            starts = model.growth[0].starts
            for gene in range(_GENES):
                state.mushroom_genes[row, gene] = between(
                    key, gene, starts[gene, 0], starts[gene, 1]
                )
    return GO_ON


@serial
def grow_and_spore(model: Model, state: State, scratch: Scratch) -> None:
    if state.counters[0].tick % model.growth_ticks == 0:
        for line in range(len(scratch.plots)):
            for plot in scratch.plots[line]:
                plot.claim, plot.taken = 0.0, False
        _grow_and_cast(model, state, scratch)
        _sprout(model, state, scratch.plots)


@inlined
def _grow_and_cast(model: Model, state: State, scratch: Scratch) -> None:
    counters, plots = state.counters[0], scratch.plots
    for row, thing in enumerate(state.things[: counters.things]):
        if thing.type_id == model.growth[0].food and not thing.held:
            _live(model, state, plots, thing, state.mushroom_genes[row])
            note_if_spent(model, state, scratch, row)
    for row in range(counters.creatures):
        me, gut = state.creatures[row], state.guts[row, 0]
        if 0 < gut.passes <= counters.tick and not me.held:
            key = key_of(model.seed, counters.tick, me.id, Stream.DROPPING.value)
            _land(model, state, plots, key, gut.spore, me.x, me.y)
            gut.passes = 0


@inlined
def _live(model: Model, state: State, plots: Matrix[Plot], me: Thing, genes: Array) -> None:
    """Off the soil, a mushroom only waits to die."""
    counters, rates = state.counters[0], model.growth[0]
    key = key_of(model.seed, counters.tick, me.id, Stream.MUSHROOM.value)
    if uniform(key, 1) < rates.death:
        counters.ledger.rotted += me.energy
        me.energy = 0.0
        return
    plots[int(me.y) // rates.plot, int(me.x) // rates.plot].taken = True
    if not _is_fertile(model, state, me.x, me.y):
        return
    vigour = 1 - rates.toxin_cost * genes[TOXIN]
    ripe = rates.smallest + (rates.largest - rates.smallest) * genes[NOURISHMENT]
    if me.energy < ripe:
        energy = min(ripe, me.energy + rates.growth * vigour)
        counters.ledger.grown += energy - me.energy
        me.energy = energy
    fertility = vigour * (1 - rates.nourishment_cost * genes[NOURISHMENT])
    if uniform(key, 2) < rates.spores * fertility * me.energy / rates.largest:
        reach = rates.nearest + (rates.furthest - rates.nearest) * genes[SPREAD]
        x, y = offset(me.x, me.y, math.tau * uniform(key, 3), reach * math.sqrt(uniform(key, 4)))
        _land(model, state, plots, key, genes, x, y)


@inlined
def _is_fertile(model: Model, state: State, x: float, y: float) -> bool:
    return bool(model.soils[model.growth[0].food, state.terrain[int(y), int(x)]])


@inlined
def _land(
    model: Model,
    state: State,
    plots: Matrix[Plot],
    key: Key,
    genes: Array,
    x: float,
    y: float,
) -> None:
    """Spores that share a plot draw lots for it: the order of rows would favour one direction."""
    if not is_open(model, state, x, y) or not _is_fertile(model, state, x, y):
        return
    rates = model.growth[0]
    plot, claim = plots[int(y) // rates.plot, int(x) // rates.plot], 1 - uniform(key, 0)
    if claim > plot.claim:
        plot.claim, plot.x, plot.y = claim, x, y
        for gene in range(_GENES):
            plot.genes[gene] = genes[gene]


@inlined
def _sprout(model: Model, state: State, plots: Matrix[Plot]) -> None:
    counters, rates = state.counters[0], model.growth[0]
    energy = min(rates.growth, rates.smallest)
    for number in range(plots.size):
        plot = plots[divmod(number, plots.shape[1])]
        if plot.claim == 0 or plot.taken:
            continue
        genes = state.mushroom_genes[counters.things]
        me = add_thing(model, state, rates.food, energy, plot.x, plot.y)
        counters.ledger.grown += energy
        key = key_of(model.seed, counters.tick, me.id, Stream.ENDOWMENT.value)
        for gene in range(_GENES):
            if rates.frozen[gene]:
                genes[gene] = between(key, gene, rates.starts[gene, 0], rates.starts[gene, 1])
            else:
                mutated = plot.genes[gene] + rates.mutation_size * normal(key, gene)
                genes[gene] = 1 - abs(1 - mutated % 2)  # reflected into [0, 1]
