"""Lures: bait, and what an actor has killed. A hungry creature smells them from afar."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE, ThingLayer
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, Thing
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.grid import PAGE, Sighting, gather, scan
from wildkin.runtime.tables import Table, table
from wildkin.sim.actions.plan import has_given_up, is_busy
from wildkin.sim.actions.reach import foothold
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.verbs.eat import edible
from wildkin.sim.body.body import alertness_of
from wildkin.sim.food.foraging import likes
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.senses import out_of_reach

_MEAT = ThingLayer.CARRION.value


@inlined
def is_lure(thing: Thing) -> bool:
    return thing.bait or thing.killer_actor != NO_ACTOR


@kernel
def make_bait(state: State, row: int) -> None:
    state.things[row].bait = state.counters[0].has_lures = True


def lure(engine: Engine) -> None:
    """Comes after sensing, which finds only the meat that is within an action's range."""
    if engine.counters.has_lures:
        model, state, scratch = engine.model, engine.state, engine.scratch
        _recount(state)
        engine.pool.run(
            engine.thinkers,
            lambda *span: _lure(model, state, scratch, table(Sighting, PAGE), *span),
        )


@kernel
def _recount(state: State) -> None:
    counters = state.counters[0]
    counters.has_lures = False
    for thing in state.things[: counters.things]:
        counters.has_lures |= is_lure(thing)


@kernel
def _lure(
    model: Model, state: State, scratch: Scratch, found: Table[Sighting], start: int, stop: int
) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        for code in range(model.actions.shape[1]):
            if _wants_meat(model, state, row, code):
                meat = _nearest(model, state, scratch, found, row, code)
                if meat != NONE:
                    _offer(state, scratch, thinker, code, meat)


@inlined
def _wants_meat(model: Model, state: State, row: int, code: int) -> bool:
    me = state.creatures[row]
    action = model.actions[me.kind, code]
    if action.target != Target.FOOD or action.layer != _MEAT or is_busy(model, me):
        return False
    if has_given_up(me, code, state.counters[0].tick):
        return False
    return is_prompted(model, me.kind, code, state.genes[row], state.needs[row], me.active_need)


@inlined
def _nearest(
    model: Model, state: State, scratch: Scratch, found: Table[Sighting], row: int, code: int
) -> int:
    """Return the row of the nearest lure that it could eat by an action, or NONE."""
    me, barred = state.creatures[row], out_of_reach(model, state, row, code)
    action = model.actions[me.kind, code]
    nose = trait(model.kinds[me.kind].body.nose, state.genes[row]) * alertness_of(model, me)
    nearest, least = NONE, math.inf
    around = scan(scratch.thing_grid, _MEAT, me.x, me.y, nose, 0.0)
    for page in range(around.pages):
        for near in found[: gather(scratch.thing_grid, around, page, found)]:
            thing = state.things[near.row]
            is_meal = is_lure(thing) and thing.id != barred and near.distance < least
            if not is_meal or edible(thing, action.diet) <= 0:
                continue
            is_within_reach = foothold(model, state, me, action, thing.x, thing.y)[0]
            if is_within_reach and likes(model, state, row, action.diet, thing.type_id):
                nearest, least = int(near.row), float(near.distance)
    return nearest


@inlined
def _offer(state: State, scratch: Scratch, thinker: int, code: int, meat: int) -> None:
    """It is a sure meal, so it appeals more than a chase. Other meat in range comes first."""
    me, thing = state.creatures[scratch.thinkers[thinker]], state.things[meat]
    used, has_option = scratch.option_counts[thinker], False
    for option in scratch.options[thinker][:used]:
        has_option |= option.action == code
        if option.action == code and option.target == meat:
            option.appeal = 1.0
    if not has_option:
        option = scratch.options[thinker, used]
        distance = math.sqrt((thing.x - me.x) ** 2 + (thing.y - me.y) ** 2)
        fill(option, code, thing.x, thing.y, distance, 1.0)
        option.target, option.target_id = meat, thing.id
        scratch.option_counts[thinker] = used + 1
        me.offered |= 1 << code
