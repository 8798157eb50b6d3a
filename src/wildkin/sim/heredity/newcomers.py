"""Adding creatures: the founders, those that commands bring, and the row for a child."""

import math

import numpy as np

from wildkin.engine.codes import NONE, Stream
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, order_in, rule, run_steps
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.raw import copy_bytes
from wildkin.runtime.errors import CommandError
from wildkin.runtime.rng import Key, absorb, between, key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.scenario.fauna import Genotype
from wildkin.sim.body.body import can_mate, derive_levels, price_of_young
from wildkin.sim.body.commands import Spawn
from wildkin.sim.body.expression import express
from wildkin.sim.heredity import keys
from wildkin.sim.heredity.implanting import implant
from wildkin.sim.heredity.lineages import ADMIT, classify
from wildkin.sim.heredity.meiosis import draw_founder
from wildkin.sim.heredity.sexes import deal_sex
from wildkin.sim.land.paths import place_for
from wildkin.sim.land.spots import habitat, random_spots


def place_founders(engine: Engine) -> None:
    for kind, (name, recipe) in enumerate(engine.scenario.kinds.items()):
        count, land = engine.scenario.number_of(recipe), habitat(engine, kind)
        x, y = random_spots(engine, land, count, Stream.FOUNDING, kind, f"kinds.{name}")
        add_founders(engine, kind, x, y, np.full(len(engine.names.genes), np.nan), None)


def add_founders(
    engine: Engine,
    kind: int,
    x: Array,
    y: Array,
    genes: Array,
    age: float | None,
    genotype: Genotype | None = None,
) -> None:
    """Add a founder at each point. Its kind decides the genes that are NaN, and an age of None."""
    if engine.model.kinds[kind].swims:
        x, y = _in_water(engine, kind, x, y)
    engine.make_room(creatures=len(x))
    first, order = int(engine.counters.creatures), order_in(engine.scratch, Spawn)[0]
    order.age, order.genes[: len(genes)] = math.nan if age is None else age, genes
    order.alleles[:], order.sex = math.nan, NONE
    _add_rows(*engine.tables, kind, x, y)
    run_steps(engine, endow, creature=first)
    if genotype:
        implant(engine, range(first, first + len(x)), genotype)
    run_steps(engine, found, creature=first)
    if len(x):
        classify(*engine.tables, int(engine.counters.creatures) - len(x), ADMIT)


def _in_water(engine: Engine, kind: int, x: Array, y: Array) -> tuple[Array, Array]:
    """A walker that is put in water swims ashore, but a swimmer is spared the trip over land."""
    points = list(zip(x.astype(np.float32).tolist(), y.astype(np.float32).tolist(), strict=True))
    places = {it: place_for(engine.model, engine.scratch, kind, *it) for it in set(points)}
    if not all(is_reached for is_reached, _, _ in places.values()):
        raise no_water(engine.names.kinds[kind])
    return np.array([places[it][1] for it in points]), np.array([places[it][2] for it in points])


def no_water(kind: str) -> CommandError:
    return CommandError(
        f"kinds.{kind} swims, and no water that suits it can be reached from there.",
        "It swims, and there is no water for it. Make some first.",
    )


@kernel
def _add_rows(model: Model, state: State, scratch: Scratch, kind: int, x: Array, y: Array) -> None:
    for spot in range(len(x)):
        add_row(model, state, scratch, kind, x[spot], y[spot])


@rule(Spawn)
def endow(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Give a sex, a genotype and genes to each new row, from the outcome's creature on."""
    counters, genes = state.counters[0], order.genes[: state.genes.shape[1]]
    for row in range(scratch.outcome[0].creature, counters.creatures):
        me = state.creatures[row]
        me.sex = order.sex
        if order.sex == NONE:
            deal_sex(model, state, me)
        key = key_of(model.seed, counters.tick, me.id, Stream.FOUNDER.value)
        draw_founder(model, state, row, absorb(key, keys.FOUNDER), genes, order.alleles[:])
    return GO_ON


@rule(Spawn)
def found(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Give each of them a body and an age."""
    counters = state.counters[0]
    for row in range(scratch.outcome[0].creature, counters.creatures):
        me, genome = state.creatures[row], state.genes[row]
        params = model.kinds[me.kind]
        key = key_of(model.seed, counters.tick, me.id, Stream.FOUNDER.value)
        express(model, state, row)
        lived = me.life_span * between(key, 0, params.youngest, params.oldest)
        lived = lived if math.isnan(order.age) else order.age
        me.born -= round(lived / model.dt)
        # As a well-fed child of two parents like itself would be.
        grown = 2 * price_of_young(model, me, genome) + me.full_body * lived / me.maturity
        me.body = me.full_body if params.breeding.free else min(me.full_body, grown)
        provision(model, state, row, key)
    return GO_ON


@inlined
def provision(model: Model, state: State, row: int, key: Key) -> None:
    """Give a newcomer that has its age and body the levels of a founder, and book its energy."""
    counters, me = state.counters[0], state.creatures[row]
    params = model.kinds[me.kind]
    me.energy = me.capacity * between(key, 1, params.emptiest, params.fullest)
    counters.ledger.imported += me.body + me.energy
    for need in range(state.needs.shape[1]):
        state.needs[row, need] = between(key, 2 + need, params.emptiest, params.fullest)
    derive_levels(model, state, row)
    waits_to_decide = params.breeding.consent or params.breeding.sires
    me.willing = not waits_to_decide and can_mate(model, state, me)


@inlined
def add_row(
    model: Model, state: State, scratch: Scratch, kind: int, x: float, y: float
) -> Creature:
    """Take the next row, with its declared defaults, for a creature that has no genome or body."""
    counters, blanks = state.counters[0], scratch.creature_moves.blanks
    for place, rows in enumerate(scratch.creature_moves.tables):
        copy_bytes(blanks[place][0], rows[counters.creatures])
    me = state.creatures[counters.creatures]
    me.id, me.kind, me.born = counters.next_id, kind, counters.tick
    counters.creatures += 1
    counters.next_id += 1
    me.x = me.last_x = x
    me.y = me.last_y = y
    key = key_of(model.seed, counters.tick, me.id, Stream.BIRTH.value)
    me.heading = me.last_heading = math.tau * uniform(key, 0)
    me.next_think = counters.tick + int(uniform(key, 1) * model.kinds[kind].think_ticks)
    return me
