"""Settles finished bouts, one creature at a time: who gets the apple, the prey, the mate."""

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, Diet, EventType, Scorer, Stream, Verb
from wildkin.engine.engine import Engine
from wildkin.engine.events import emit
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.features.fungi.stomach import keeps_down
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import actor_of, drop_plan, give_up
from wildkin.sim.actions.turns import HOLD, TURN, claim, is_promised, keep_hold, will_pair
from wildkin.sim.body.body import grown_share

# A turn is one number, as sorting is quicker than argsort.
_TIME_BITS, _DRAW_BITS, _ROW_BITS = 8, 30, 25


def resolve(engine: Engine) -> None:
    """Whoever finished first goes first, or a long tick would turn a race into a lottery.

    Ties go by a hash of tick and id. Row order would be a bias, and evolution finds those.
    """
    model, state, creatures = engine.model, engine.state, int(engine.counters.creatures)
    holding, turns = np.empty(creatures, np.int64), np.empty(creatures, np.int64)
    holders, finishers = _draw_turns(model, state, engine.scratch, holding, turns)
    turns[:finishers].sort()
    engine.couples = _resolve(model, state, engine.scratch, holding[:holders], turns[:finishers])


def finish_bite(engine: Engine, row: int) -> None:
    """Settle now the bite that one is taking from food within its reach."""
    me = engine.state.creatures[row]
    me.finished, me.engaged = True, engine.model.actions[me.kind, me.action].exclusive
    rows = np.array([row], np.int64)
    _resolve(engine.model, engine.state, engine.scratch, rows[:0], rows)


@kernel
def _draw_turns(
    model: Model, state: State, scratch: Scratch, holding: Array, turns: Array
) -> tuple[int, int]:
    """Lists those that have hold of something and those that want a turn, and counts both."""
    tick, holders, finishers = state.counters[0].tick, 0, 0
    for row in range(len(turns)):
        holding[holders] = turns[finishers] = row
        holders += scratch.notes[row] & HOLD > 0
        finishers += scratch.notes[row] & TURN > 0
    for place in range(finishers):
        me = state.creatures[turns[place]]
        lateness = min(1.0, max(0.0, 0.5 - me.progress / model.dt))
        draw = uniform(key_of(model.seed, tick, me.id, Stream.TURN.value), 0)
        rank = (int(lateness * (2**_TIME_BITS - 1)) << _DRAW_BITS) + int(draw * 2**_DRAW_BITS)
        turns[place] += rank << _ROW_BITS
    return holders, finishers


@kernel
def _resolve(model: Model, state: State, scratch: Scratch, holding: Array, turns: Array) -> int:
    """Returns the number of couples that mated."""
    for row in holding:
        keep_hold(model, state, row)
    couples = 0
    for turn in turns:
        row = turn % (1 << _ROW_BITS)
        me = state.creatures[row]
        if me.cause != Cause.ALIVE or not me.finished:
            continue
        if me.actor != NO_ACTOR:
            _finish_with_actor(model, state, scratch, row)
            continue
        action, target = me.action, me.target
        verb = model.actions[me.kind, action].verb
        if model.actions[me.kind, action].exclusive and not me.engaged:
            claim(model, state, row)
            continue
        if verb == Verb.EAT:
            done = _eat(model, state, scratch, row)
        elif verb == Verb.HUNT:
            done = _attack(model, state, scratch, row)
        elif verb == Verb.MATE or verb == Verb.TALK:
            done = _meet(model, state, scratch, row)
        else:
            done = True
        if not done:
            continue
        _fulfil(model, state, row, action)
        if verb == Verb.MATE or verb == Verb.TALK:
            _fulfil(model, state, target, action)
        if verb == Verb.MATE:
            scratch.couples[couples, 0], scratch.couples[couples, 1] = row, target
            couples += 1
        if _is_over(model, me, verb):
            drop_plan(me)
    return couples


@inlined
def _finish_with_actor(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """An actor is never used up, killed or taken, so there is no conflict to settle."""
    me = state.creatures[row]
    verb = model.actions[me.kind, me.action].verb
    if verb == Verb.HUNT:
        emit(state, scratch.buffer, EventType.ATTACKED.value, me, NONE).actor = me.actor
        give_up(model, state, me)
        return
    if verb == Verb.EAT:
        bite = trait(model.kinds[me.kind].diet.bite, state.genes[row]) * me.bulk
        actor_of(state, me).eaten += bite
        state.counters[0].ledger.imported += bite
        _digest(model, state, me, bite, 1.0)
        emit(state, scratch.buffer, EventType.ATE.value, me, NONE).actor = me.actor
    elif verb == Verb.TALK:
        emit(state, scratch.buffer, EventType.TALKED.value, me, NONE).actor = me.actor
    _fulfil(model, state, row, me.action)
    if verb == Verb.TALK or _is_over(model, me, verb):
        drop_plan(me)


@inlined
def _is_over(model: Model, me: Creature, verb: int) -> bool:
    """Whether a plan ends with its bout. A gift is eaten until it is gone or the eater full."""
    if me.matched:
        return verb != Verb.EAT or me.energy >= me.capacity
    return model.kinds[me.kind].scorer == Scorer.UTILITY and verb != Verb.FLEE


@inlined
def _fulfil(model: Model, state: State, row: int, action: int) -> None:
    kind = state.creatures[row].kind
    for need in range(state.needs.shape[1]):
        if model.needs[kind, need].falls:
            level = state.needs[row, need] + model.fulfils[kind, action, need]
            state.needs[row, need] = min(1.0, max(0.0, level))


@inlined
def edible(thing: Thing, diet: int) -> float:
    """The energy in a thing for one diet: a fresh kill's meat is the hunters', the rest is not."""
    return thing.fresh if diet == Diet.PREY else thing.energy - thing.fresh


@inlined
def _eat(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    counters, me = state.counters[0], state.creatures[row]
    params, diet = model.kinds[me.kind].diet, model.actions[me.kind, me.action].diet
    thing = state.things[me.target]
    on_offer = edible(thing, diet)
    if on_offer <= 0:
        drop_plan(me)
        return False
    bite = min(on_offer, trait(params.bite, state.genes[row]) * me.bulk)
    if diet == Diet.PREY:
        thing.fresh -= bite
    # The last bite sets the rest exactly, so that rounding leaves no crumb to come back for.
    finishes_it = bite == on_offer and diet != Diet.PREY
    thing.energy = thing.fresh if finishes_it else max(thing.fresh, thing.energy - bite)
    if model.things[thing.type_id].is_fungus and not keeps_down(model, state, row, thing):
        counters.ledger.undigested += bite
        emit(state, scratch.buffer, EventType.SICKENED.value, me, thing.id)
        drop_plan(me)
        return False
    _digest(model, state, me, bite, trait(model.tastes[me.kind, thing.type_id], state.genes[row]))
    emit(state, scratch.buffer, EventType.ATE.value, me, thing.id)
    return True


@inlined
def _digest(model: Model, state: State, me: Creature, bite: float, taste: float) -> None:
    counters, params = state.counters[0], model.kinds[me.kind].diet
    diet = model.actions[me.kind, me.action].diet
    digested = me.shares[diet] ** params.specialisation * taste**params.taste_power
    energy = min(me.capacity, me.energy + bite * digested)
    gain, me.energy = energy - me.energy, energy
    counters.intake[me.guild, diet] += gain
    counters.ledger.undigested += bite - gain
    me.travelled = 0.0


@inlined
def _attack(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    me = state.creatures[row]
    prey = state.creatures[me.target]
    if prey.cause != Cause.ALIVE:
        return False
    emit(state, scratch.buffer, EventType.ATTACKED.value, me, prey.id)
    might = me.bulk * grown_share(me)
    toughness = trait(model.kinds[prey.kind].body.toughness, state.genes[me.target])
    resistance = toughness * prey.bulk * grown_share(prey)
    key = key_of(model.seed, state.counters[0].tick, me.id, Stream.ATTACK.value)
    if uniform(key, 0) * (might + resistance) > might:
        give_up(model, state, me)
        return False
    prey.cause = Cause.HUNTED
    return True


@inlined
def _meet(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """Talk or mate. Either way, both then choose again."""
    me, partner_row = state.creatures[row], state.creatures[row].target
    partner = state.creatures[partner_row]
    verb = model.actions[me.kind, me.action].verb
    is_free = will_pair(model, state, me, partner) and not is_promised(model, state, partner)
    if partner.cause != Cause.ALIVE or not (me.engaged or is_free):
        drop_plan(me)
        return False
    what = EventType.MATED if verb == Verb.MATE else EventType.TALKED
    emit(state, scratch.buffer, what.value, me, partner.id)
    for each, genome in ((me, state.genes[row]), (partner, state.genes[partner_row])):
        drop_plan(each)
        if verb == Verb.MATE:
            rest = trait(model.kinds[me.kind].breeding.interval, genome)
            each.fertile_from = state.counters[0].tick + max(1, round(rest / model.dt))
            each.comfort = 0.0
            each.willing = False
    return True
