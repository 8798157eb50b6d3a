"""The control `genetics.shuffled`: births and deaths take its genes at random.

A child gets them from strangers, and the dying pass theirs to a stranger, whose own are lost
instead. So they mutate and drift as in a Moran model, whoever it is that breeds or dies.
"""

from wildkin.engine.codes import Cause, Stream
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, absorb, key_of, uniform
from wildkin.sim.body.alteration import alter
from wildkin.sim.body.body import is_egg
from wildkin.sim.heredity import keys
from wildkin.sim.heredity.genotypes import copies_of, ploidy_of


@serial
def bequeath(model: Model, state: State, scratch: Scratch) -> None:
    bequeath_rows(model, state, scratch, 0, state.counters[0].creatures)


@inlined
def bequeath_rows(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Pass on the shuffled genes of the dying, row by row. One may be its own heir."""
    counters = state.counters[0]
    heirs, count = scratch.turns, 0
    for row in range(start, stop * model.is_shuffled):
        me = state.creatures[row]
        if me.cause == Cause.ALIVE or not shuffles(model, me.kind):
            continue
        key = absorb(key_of(model.seed, counters.tick, me.id, Stream.GENOME.value), keys.HEIR)
        heirs[count] = heir = stranger(state, row, counters.creatures, row, key)
        count += state.creatures[heir].cause == Cause.ALIVE
        for gene in range(state.genes.shape[1]):
            if model.genes[me.kind, gene].shuffled:
                state.genes[heir, gene] = state.genes[row, gene]
                for copy in range(ploidy_of(model, state, row)):
                    copies_of(model, state, heir)[copy][gene] = copies_of(model, state, row)[copy][
                        gene
                    ]
    for heir in heirs[:count]:
        alter(model, state, heir, heir + 1, model.no_values, model.no_values[:0])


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
