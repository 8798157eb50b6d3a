"""The compiled step: many ticks in one call, with no Python in them."""

from wildkin.engine.events import is_due_for_filing
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import EVERY_ROW
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.linking import call
from wildkin.runtime.tables import Array


@kernel
def step(model: Model, state: State, scratch: Scratch, systems: Array, ticks: int) -> int:
    """Run up to so many ticks, and return how many. `systems` has their kernels' addresses.

    The caller makes room for the first. It stops once a table might be too short for another.
    """
    for done in range(ticks):
        if done and (is_due_for_filing(scratch.buffer) or not has_room(model, state)):
            return done
        for address in systems:
            call(address, (model, state, scratch, 0, EVERY_ROW))
    return ticks


@inlined
def has_room(model: Model, state: State) -> bool:
    counters = state.counters[0]
    born, dropped = most_added(model, state, counters.creatures)
    fit = counters.creatures + born <= len(state.creatures)
    return fit and counters.things + dropped <= len(state.things)


@inlined
def most_added(model: Model, state: State, creatures: int) -> tuple[int, int]:
    """In one tick: the litters and immigrants; and each carcass, drop and feature's thing."""
    born = creatures // 2 * model.largest_litter + model.feature_creatures
    drops = len(state.spawners) * model.most_drops
    return born, creatures + born + drops + model.feature_things
