"""Adding creatures: the founders, those that commands bring, and the row for a child."""

import math
from typing import Any

import numpy as np

from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import absorb, between, key_of, uniform
from wildkin.core.rows import Array
from wildkin.genetics.species import admit
from wildkin.genetics.variation import draw_genome
from wildkin.habitat.spots import random_spots
from wildkin.habitat.terrain import walkable
from wildkin.life.body import can_mate, derive_levels, express
from wildkin.life.plan import drop_plan
from wildkin.model.codes import NONE, Stream
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.state import Creature, State

_GENOME: Any = np.int64(NONE)  # uncompiled, Python's own -1 can't be made unsigned


def place_founders(engine: Engine) -> None:
    land = walkable(engine)
    for kind, (name, recipe) in enumerate(engine.scenario.kinds.items()):
        count = engine.scenario.number_of(recipe)
        x, y = random_spots(engine, land, count, Stream.FOUNDING, kind, f"kinds.{name}")
        add_founders(engine, kind, x, y, np.full(len(engine.names.genes), np.nan), None)


def add_founders(
    engine: Engine, kind: int, x: Array, y: Array, genes: Array, age: float | None
) -> None:
    """Add a founder at each point. Its kind decides the genes that are NaN, and an age of None."""
    engine.make_room(creatures=len(x))
    _add_founders(engine.model, engine.state, kind, x, y, genes, -1.0 if age is None else age)
    if len(x):
        admit(engine, kind, np.arange(engine.tally.creatures - len(x), engine.tally.creatures))


@kernel
def _add_founders(
    model: Model, state: State, kind: int, x: Array, y: Array, genes: Array, age: float
) -> None:
    tally, law = state.tally[0], model.kinds[kind]
    for spot in range(len(x)):
        row = tally.creatures
        me, genome = add_row(model, state, kind, x[spot], y[spot]), state.genes[row]
        key = key_of(model.seed, tally.tick, me.id, Stream.FOUNDER.value)
        draw_genome(model, kind, absorb(key, _GENOME), genes, genome)
        express(model, me, genome)
        lived = age if age >= 0 else me.life_span * between(key, 0, law.youngest, law.oldest)
        me.born -= round(lived / model.dt)
        # As a well-fed child of two parents like itself would be.
        grown = 2 * trait(law.breeding.cost, genome) + me.full_body * lived / me.maturity
        me.body = me.full_body if law.breeding.free else min(me.full_body, grown)
        me.energy = me.capacity * between(key, 1, law.emptiest, law.fullest)
        tally.ledger.imported += me.body + me.energy
        for need in range(state.needs.shape[1]):
            state.needs[row, need] = between(key, 2 + need, law.emptiest, law.fullest)
        derive_levels(model, state, row)
        me.willing = not law.breeding.consent and can_mate(model, state, me)


@inlined
def add_row(model: Model, state: State, kind: int, x: float, y: float) -> Creature:
    """Take the next free row for a creature that has, as yet, no genome or body."""
    tally = state.tally[0]
    me = state.creatures[tally.creatures]
    me.id, me.kind, me.born = tally.next_id, kind, tally.tick
    tally.creatures += 1
    tally.next_id += 1
    me.x = me.last_x = x
    me.y = me.last_y = y
    me.profile = me.out_of_reach = me.decided_profile = NONE
    me.parent_a = me.parent_b = me.decided = NONE
    drop_plan(me)
    key = key_of(model.seed, tally.tick, me.id, Stream.BIRTH.value)
    me.heading = me.last_heading = math.tau * uniform(key, 0)
    me.next_think = tally.tick + int(uniform(key, 1) * model.kinds[kind].think_ticks)
    return me
