"""Each creature's memories."""

from enum import IntEnum

from wildkin.engine import params
from wildkin.engine import state as core
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import SHARE, code, past
from wildkin.engine.params import term
from wildkin.features.memory.settings import memory_slots
from wildkin.runtime.tables import (
    Flag,
    Float32,
    Float64,
    Int8,
    Int64,
    Matrix,
    column,
)


class Finding(IntEnum):
    """What last befell a memory."""

    NOTHING = 0
    CONFIRMED = 1
    DISCOVERED = 2
    FOUND_EMPTY = 3
    HEARD = 4


class Memory:
    """A belief about a place. A slot whose sureness is 0 is vacant."""

    when: Int64 = column(past)  # the tick in which the place was seen, by whoever saw it
    noted: Int64 = column(past)  # the tick of the finding
    x: Float32
    y: Float32
    sureness: Float64 = column(SHARE)
    was: Float32 = column(
        SHARE
    )  # how sure it had been that the thing was there, before the finding
    what: Int8
    finding: Int8 = column(code(Finding))
    told: Flag
    empty: Flag  # what it is sure of is that the thing has gone


class State(core.State):
    memories: Matrix[Memory] = per_creature(Memory, lambda it, _: (memory_slots(it),))


class Model(params.Model):
    doubt_term: int = term("doubt")
    promise_term: int = term("promise")
    novelty_term: int = term("novelty")
    surprise_term: int = term("surprise")
