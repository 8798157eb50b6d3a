"""What happened in this tick, waiting to be recorded."""

import numpy as np

from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Float32, Int8, Int16, Int32, Int64, Table, table

# In one tick a creature can at most hatch, call, act, breed, die, and end or begin a species.
MAX_EVENTS = 6


class Event:
    tick: Int64
    id: Int64
    other: Int64  # an id, a species or a Call, as `what` has it
    x: Float32
    y: Float32
    what: Int8
    actor: Int16  # a number


class Birth:
    tick: Int64
    id: Int64
    parent_a: Int64
    parent_b: Int64
    species: Int32
    generation: Float32
    kind: Int8
    guild: Int8


class Death:
    tick: Int64
    id: Int64
    born: Int64
    species: Int32
    generation: Float32
    x: Float32
    y: Float32
    kind: Int8
    guild: Int8
    cause: Int8


class Counts:
    events: Int64
    births: Int64
    deaths: Int64


class EventBuffer(Bundle):
    counts: Table[Counts]  # one row
    events: Table[Event]
    births: Table[Birth]
    genomes: Array  # [birth, gene]
    deaths: Table[Death]


def new_event_buffer(creatures: int, genes: int) -> EventBuffer:
    return EventBuffer(
        counts=table(Counts, 1),
        events=table(Event, MAX_EVENTS * creatures),
        births=table(Birth, creatures),
        genomes=np.zeros((creatures, genes), np.float32),
        deaths=table(Death, creatures),
    )


@inlined
def emit(state: State, buffer: EventBuffer, what: int, me: Creature, other: int) -> Event:
    """Add an event. Only serial stages may."""
    counts = buffer.counts[0]
    event = buffer.events[counts.events]
    counts.events += 1
    event.tick, event.what, event.id, event.other = state.counters[0].tick, what, me.id, other
    event.x, event.y, event.actor = me.x, me.y, NO_ACTOR
    return event
