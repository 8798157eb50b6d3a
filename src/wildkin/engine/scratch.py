"""Working tables. All are derived from the state, so none is saved."""

import numpy as np

from wildkin.engine.codes import GUILDS, THING_LAYERS
from wildkin.engine.events import EventBuffer, new_event_buffer
from wildkin.engine.params import Model
from wildkin.engine.state import Option, State
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.grid import Grid, new_grid
from wildkin.runtime.tables import Array, Flag, Float32, Int32, Int64, Matrix, Table, table


class Palate:
    """How a creature and living food bear on each other in this tick. A feature fills it in."""

    shuns_from: Float32  # it passes by living food whose warning is this or more
    rejects: Flag  # a bite of living food would not stay down
    bit: Int32  # the row of the living food that it has bitten, or NONE


class RollEntry:
    """A slot of the hash table that finds a row by its id."""

    id: Int64
    until: Int64  # the tick from which the slot is free, so that none needs clearing
    row: Int32


class Scratch(Bundle):
    creature_grid: Grid  # creatures, by their layer, and a last one for those out of reach
    thing_grid: Grid  # things, a layer for each ThingLayer, and a last one for those held or given
    # [gait, place, y, x]: steps to ground that suits the gait, then to each visited terrain
    distances: Array
    notes: Array  # [creature]: bits that a parallel stage leaves for the serial one that follows
    thinkers: Array  # the rows of this tick's thinkers
    followers: Array  # the rows of those that move after their targets
    options: Matrix[Option]  # [thinker, slot]
    terms: Array  # [thinker, slot, term]: of each option's score
    option_counts: Array  # [thinker]
    couples: Array  # [couple, 2]: rows that mated in this tick, once for each child
    killers: Array  # [creature]: the row of the one that has just killed it, or an `actor_id`
    buffer: EventBuffer
    # These two are empty unless `State.company` is in use.
    roll: Table[RollEntry]  # its length is a power of two
    next_mates: Array  # [creature]: the row after it in its pack, from the leader on, or NONE
    # These two are empty unless some food is alive.
    palates: Table[Palate]  # [creature]
    warnings: Array  # [thing]: how off-putting it looks


def new_scratch(model: Model, state: State, distances: Array) -> Scratch:
    height, width = state.terrain.shape
    creatures = len(state.creatures)
    slots = model.actions.shape[1] * int(model.kinds["mind"]["best_of"].max())
    is_alive = bool(model.things["is_alive"].any())
    has_company = state.company.shape[1]
    return Scratch(
        creature_grid=new_grid(width, height, GUILDS + 1, creatures),
        thing_grid=new_grid(width, height, THING_LAYERS + 1, len(state.things)),
        distances=distances,
        notes=np.zeros(creatures, np.int8),
        thinkers=np.zeros(creatures, np.int32),
        followers=np.zeros(creatures, np.int32),
        options=table(Option, creatures, slots),
        terms=np.zeros((creatures, slots, state.terms.shape[2]), np.float32),
        option_counts=np.zeros(creatures, np.int32),
        couples=np.zeros((creatures, 2), np.int32),
        killers=np.zeros(creatures, np.int32),
        roll=table(RollEntry, has_company << (2 * creatures + len(state.things)).bit_length()),
        next_mates=np.zeros(creatures * has_company, np.int32),
        palates=table(Palate, creatures * is_alive),
        warnings=np.zeros(len(state.things) * is_alive, np.float32),
        buffer=new_event_buffer(creatures, state.genes.shape[1]),
    )
