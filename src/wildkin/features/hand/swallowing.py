"""Finishing a bite of a gift, before the hand or a host breaks in."""

from wildkin.engine.codes import NONE
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.scratch import Scratch
from wildkin.features.fungi import stomach
from wildkin.features.fungi.tables import Model, State
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.actions.plan import has_gift
from wildkin.sim.actions.resolution import finish_bite
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import derive_levels
from wildkin.sim.body.removal import clear_if_spent
from wildkin.sim.followers import interrupt_creature
from wildkin.sim.land.paths import can_touch


@rule(BaseCommand)
def swallow(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """One that is chewing a gift finishes its bite, so that a quick hand wastes none."""
    outcome = scratch.outcome[0]
    row, outcome.thing = outcome.creature, NONE
    me = state.creatures[row]
    if not has_gift(model, me):
        return GO_ON
    action = model.actions[me.kind, me.action]
    at_hand = can_touch(model, state, me.x, me.y, me.goal_x, me.goal_y, action.reach)
    if action.target == Target.FOOD and at_hand:
        me.finished, outcome.thing = True, me.target
        is_mushroom = model.things[state.things[me.target].type_id].is_alive
        if is_mushroom:
            stomach.dose(model, state, scratch, row, row + 1)
        finish_bite(model, state, scratch, row)
        if is_mushroom:
            stomach.digest_bite(model, state, scratch, row)
        derive_levels(model, state, row)
    return GO_ON


SWALLOWING = (swallow, clear_if_spent)
SEIZING = (*SWALLOWING, interrupt_creature)
