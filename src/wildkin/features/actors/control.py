"""The rules of a host's commands that feed and steer a creature."""

from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.features.actors.commands import Feed
from wildkin.sim.body.body import derive_levels


@rule(Feed)
def feed(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    row = scratch.outcome[0].creature
    me = state.creatures[row]
    energy = min(float(me.capacity), me.energy + order.energy)
    state.counters[0].ledger.imported += energy - me.energy
    me.energy = energy
    derive_levels(model, state, row)
    return GO_ON
