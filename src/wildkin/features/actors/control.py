"""The rules of a host's commands that feed and steer a creature."""

from wildkin.engine.codes import NONE
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.features.actors.commands import Feed, GiveBack, Steer, TakeControl
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.body.body import derive_levels, is_egg
from wildkin.sim.land.places import point

CONTROLLED = refusal(
    "That creature is already controlled.",
    "Creature {id} is already controlled. Steer it, or give it back.",
)
EGG = refusal(
    "An egg can't be controlled.", "Creature {id} is an egg. Take control once it has hatched."
)
FREE = refusal(
    "That creature is not controlled.", "Creature {id} is not controlled. Use TakeControl first."
)
HELD = refusal(
    "That creature is held, and can't walk.",
    "Creature {id} is held, and can't walk. Drop it first.",
)


@rule(Feed)
def feed(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    row = scratch.outcome[0].creature
    me = state.creatures[row]
    energy = min(float(me.capacity), me.energy + order.energy)
    state.counters[0].ledger.imported += energy - me.energy
    me.energy = energy
    derive_levels(model, state, row)
    return GO_ON


@rule(TakeControl)
def take_control(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    me = state.creatures[scratch.outcome[0].creature]
    if me.controlled or is_egg(state, me):
        return CONTROLLED if me.controlled else EGG
    me.controlled, me.willing = True, False
    return GO_ON


@rule(Steer)
def steer(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    me = state.creatures[scratch.outcome[0].creature]
    if not me.controlled or me.held:
        return HELD if me.controlled else FREE
    refused, x, y = point(model, state, order.x, order.y)
    if not refused:
        drop_plan(me)
        me.goal_x, me.goal_y, me.pace = x, y, order.pace
    return refused


@rule(GiveBack)
def give_back(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    me = state.creatures[scratch.outcome[0].creature]
    if not me.controlled:
        return FREE
    me.controlled, me.decided = False, NONE
    drop_plan(me)
    return GO_ON
