"""Lures: bait, and what an actor has killed. A hungry creature smells them from afar."""

from wildkin.engine.codes import NO_ACTOR, NONE, ThingLayer
from wildkin.engine.options import option_slots
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, Thing
from wildkin.engine.system import parallel, serial
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import is_busy
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import alertness_of
from wildkin.sim.mind.offers import can_feed_on, may_try, nearest_thing, wishes
from wildkin.sim.mind.senses import add_option

_MEAT = ThingLayer.CARRION.value


@inlined
def is_lure(thing: Thing) -> bool:
    return thing.bait or thing.killer_actor != NO_ACTOR


@serial
def recount(model: Model, state: State, scratch: Scratch) -> None:
    counters = state.counters[0]
    if counters.has_lures:
        counters.has_lures = False
        for thing in state.things[: counters.things]:
            counters.has_lures |= is_lure(thing)


@inlined
def _sniffers(model: Model, state: State, scratch: Scratch) -> int:
    return scratch.counts[0].thinkers if state.counters[0].has_lures else 0


@parallel(_sniffers)
def lure(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after sensing, which finds only the meat that is within an action's range."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        nose = trait(model.kinds[me.kind].body.nose, state.genes[row]) * alertness_of(model, me)
        for code in range(model.actions.shape[1]):
            if _wants_meat(model, state, row, code):
                meat = nearest_thing(model, state, scratch, row, code, nose, _tempts, True)
                if meat != NONE:
                    _offer(state, scratch, thinker, code, meat)


@inlined
def _wants_meat(model: Model, state: State, row: int, code: int) -> bool:
    me = state.creatures[row]
    action = model.actions[me.kind, code]
    if action.target != Target.FOOD or action.layer != _MEAT or is_busy(model, me):
        return False
    return may_try(model, state, row, code, NONE) and wishes(model, state, row, code)


@inlined
def _tempts(model: Model, state: State, row: int, code: int, place: int) -> bool:
    thing = state.things[place]
    return is_lure(thing) and can_feed_on(model, state, row, code, thing)


@inlined
def _offer(state: State, scratch: Scratch, thinker: int, code: int, meat: int) -> None:
    """It is a sure meal, so it appeals more than a chase. Other meat in range comes first."""
    thing, has_option = state.things[meat], False
    for slot in option_slots(scratch, thinker):
        option = scratch.options[slot]
        has_option |= option.action == code
        if option.action == code and option.target == meat:
            option.appeal = 1.0
    if not has_option:
        meal = add_option(state, scratch, thinker, code, thing.x, thing.y, 1.0)
        meal.target, meal.target_id = meat, thing.id
