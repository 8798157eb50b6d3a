"""The control `genetics.shuffled`: births and deaths take its genes at random.

A child gets them from strangers, and the dying pass theirs to a stranger, whose own are lost
instead. So they mutate and drift as in a Moran model, whoever it is that breeds or dies.
"""

import numpy as np

from wildkin.engine.codes import NONE, Cause, Stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import Key, absorb, key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.body.alteration import alter
from wildkin.sim.body.body import is_egg


def bequeath(engine: Engine, staying: Array) -> None:
    """Pass on the shuffled genes of the dying, whose rows are NONE in `staying`."""
    model, state = engine.model, engine.state
    if not model.is_shuffled:
        return
    heirs = np.flatnonzero(staying == NONE)
    _bequeath(model, state, heirs)
    same = np.full(state.genes.shape[1], np.nan), np.full(state.needs.shape[1], np.nan)
    for row in heirs[staying[heirs] != NONE].tolist():
        alter(model, state, row, row + 1, *same)


@kernel
def _bequeath(model: Model, state: State, rows: Array) -> None:
    """Replace each row, in rising order, with its heir's. It may be its own heir."""
    counters = state.counters[0]
    for place in range(len(rows)):
        row = rows[place]
        me = state.creatures[row]
        if not shuffles(model, me.kind):
            continue
        key = absorb(key_of(model.seed, counters.tick, me.id, Stream.GENOME.value), -4)
        heir = stranger(state, row, counters.creatures, row, key)
        for gene in range(state.genes.shape[1]):
            if model.genes[me.kind, gene].shuffled:
                state.genes[heir, gene] = state.genes[row, gene]
        rows[place] = heir


@inlined
def shuffles(model: Model, kind: int) -> bool:
    found = False
    for params in model.genes[kind]:
        found |= params.shuffled
    return found


@inlined
def stranger(state: State, like: int, rows: int, buried: int, key: Key) -> int:
    """A random one of the first `rows` that is of the same kind as `like`, and an egg if that is.

    It may be `like` itself, so the search ends. The dying before the row `buried` are left out.
    """
    me, attempt = state.creatures[like], 0
    while True:
        row = int(uniform(key, attempt) * rows)
        other = state.creatures[row]
        is_there = row >= buried or other.cause == Cause.ALIVE
        if is_there and other.kind == me.kind and is_egg(state, other) == is_egg(state, me):
            return row
        attempt += 1
