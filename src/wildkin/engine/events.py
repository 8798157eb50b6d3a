"""What happened in this tick, waiting to be recorded."""

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.state import Creature, FlowTotal, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Float32, Int8, Int16, Int32, Int64, Table, column, table

# In one tick a creature can at most hatch, call, act, breed, die, and end or begin a species.
# One that attacks neither hatches nor breeds, but may cause two hits and a counter-attack.
MAX_EVENTS = 7
MAX_FLOWS = 2  # it can eat or have young, and die
BATCH = 2048  # rows of a buffer that may wait to be filed, beside the most that one tick can add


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
    candidates: Int8 = column(default=NONE)  # the mates that the suitor weighed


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
    killer: Int64 = column(default=NONE)
    killer_species: Int32 = column(default=NONE)


class Counts:
    events: Int64
    births: Int64
    deaths: Int64
    flows: Int64


class EventBuffer(Bundle):
    counts: Table[Counts]  # one row
    events: Table[Event]
    births: Table[Birth]
    genomes: Array  # [birth, gene]
    deaths: Table[Death]
    flows: Table[FlowTotal]  # amounts to be added to the state's


def new_event_buffer(creatures: int, genes: int) -> EventBuffer:
    return EventBuffer(
        counts=table(Counts, 1),
        events=table(Event, MAX_EVENTS * creatures + BATCH),
        births=table(Birth, creatures + BATCH),
        genomes=np.zeros((creatures + BATCH, genes), np.float32),
        deaths=table(Death, creatures + BATCH),
        flows=table(FlowTotal, MAX_FLOWS * creatures),
    )


@inlined
def is_due_for_filing(buffer: EventBuffer) -> bool:
    """Each birth and death has an event, so the events fill their batch first."""
    return buffer.counts[0].events > BATCH


@inlined
def emit(state: State, buffer: EventBuffer, what: int, me: Creature, other: int) -> Event:
    """Add an event. Only serial stages may."""
    counts = buffer.counts[0]
    event = buffer.events[counts.events]
    counts.events += 1
    event.tick, event.what, event.id, event.other = state.counters[0].tick, what, me.id, other
    event.x, event.y, event.actor = me.x, me.y, NO_ACTOR
    return event


@inlined
def known_actor(state: State, number: int, tick: int) -> int:
    """An actor's number as of a tick, or NO_ACTOR if another has had that number since."""
    return NO_ACTOR if number == NO_ACTOR or tick < state.actors[number - 1].since else number


@inlined
def tally(
    buffer: EventBuffer, me: Creature, flow: int, subject: int, other: int, amount: float
) -> None:
    """Add to a total of the creature's species. Only serial stages may."""
    counts = buffer.counts[0]
    entry = buffer.flows[counts.flows]
    counts.flows += 1
    entry.species, entry.flow, entry.subject, entry.other = me.species, flow, subject, other
    entry.amount = amount
