"""Settles finished bouts one creature at a time, which decides who gets a contested target."""

from wildkin.engine.codes import NO_ACTOR, Cause, Stream
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.prefetch import fetch_finisher, fetch_walker
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.notes import list_noted
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.sorting import sort_by_bits
from wildkin.sim.actions import verbs
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.turns import HOLD, TURN, claim, is_promised, keep_hold, will_pair
from wildkin.sim.compaction import note_if_spent

# A turn packs these three into one integer, to be sorted.
_TIME_BITS, _DRAW_BITS, _ROW_BITS = 8, 30, 25
_ALL_BITS = _TIME_BITS + _DRAW_BITS + _ROW_BITS
_AHEAD = 12  # turns
_MATED = 8  # a bit in `Scratch.notes`, beside those that moving leaves


@serial
def resolve(model: Model, state: State, scratch: Scratch) -> None:
    """Settle bouts in the order in which they finished, so that a long tick keeps a race fair.

    A hash of the tick and the id breaks ties. Row order would be a bias that evolution could use.
    """
    creatures, holders, finishers = state.counters[0].creatures, 0, 0
    holding, turns = scratch.turns[:creatures], scratch.turns[creatures:]
    noted = turns[: list_noted(scratch.notes, creatures, HOLD | TURN, turns)]
    for place, row in enumerate(noted):
        fetch_walker(state, noted[min(place + 2 * _AHEAD, len(noted) - 1)])
        holding[holders] = row
        holders += scratch.notes[row] & HOLD > 0
        turns[finishers] = row + (_rank(model, state, state.creatures[row]) << _ROW_BITS)
        finishers += scratch.notes[row] & TURN > 0
    for row in holding[:holders]:
        keep_hold(model, state, row)
    scratch.counts[0].couples = 0
    sort_by_bits(turns[:finishers], holding, scratch.space.places, _ROW_BITS, _ALL_BITS)
    for place in range(finishers):
        turns[place] %= 1 << _ROW_BITS
    for place in range(finishers):
        later, sooner = min(place + _AHEAD, finishers - 1), min(place + _AHEAD // 2, finishers - 1)
        fetch_finisher(state, scratch, turns[later], turns[sooner])
        _settle(model, state, scratch, turns[place])


@inlined
def finish_bite(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Settle at once the bite of a creature that is marked as finished, with food in reach."""
    me = state.creatures[row]
    me.engaged = model.actions[me.kind, me.action].exclusive
    _settle(model, state, scratch, row)


@inlined
def _rank(model: Model, state: State, me: Creature) -> int:
    lateness = min(1.0, max(0.0, 0.5 - me.progress / model.dt))
    draw = uniform(key_of(model.seed, state.counters[0].tick, me.id, Stream.TURN.value), 0)
    return (int(lateness * (2**_TIME_BITS - 1)) << _DRAW_BITS) + int(draw * 2**_DRAW_BITS)


@inlined
def _settle(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    if me.cause != Cause.ALIVE or not me.finished:
        return
    code, target = me.action, me.target
    action = model.actions[me.kind, code]
    is_contested = me.actor == NO_ACTOR  # any number of creatures can share an actor
    if is_contested and action.exclusive and not me.engaged:
        claim(model, state, row)
        return
    has_partner = is_contested and action.pairs
    if has_partner and not _is_partner_free(model, state, me):
        drop_plan(me)
        return
    mates = has_partner and action.breeds
    if mates and scratch.notes[target] & _MATED:
        return  # the tables have rows for each creature to be in one couple in a tick
    has_worked = verbs.settle(action.verb, (model, state, scratch, row))
    if is_contested and action.target == Target.FOOD:
        note_if_spent(model, state, scratch, target)
    if not has_worked:
        return
    _fulfil(model, state, row, code)
    if has_partner:
        _fulfil(model, state, target, code)
        drop_plan(state.creatures[target])
    if mates:
        scratch.notes[row] |= _MATED
        scratch.notes[target] |= _MATED
        counts = scratch.counts[0]
        scratch.couples[counts.couples, 0], scratch.couples[counts.couples, 1] = row, target
        counts.couples += 1
    if action.pairs or _is_over(model, me, action):
        drop_plan(me)


@inlined
def _is_partner_free(model: Model, state: State, me: Creature) -> bool:
    partner = state.creatures[me.target]
    is_free = will_pair(model, state, me, partner) and not is_promised(model, state, partner)
    return partner.cause == Cause.ALIVE and (me.engaged or is_free)


@inlined
def _is_over(model: Model, me: Creature, action: ActionParams) -> bool:
    """Whether a plan ends with its bout. A gift is eaten until it is gone or the eater is full."""
    if me.matched:
        return action.target != Target.FOOD or me.energy >= me.capacity
    return model.kinds[me.kind].sees_through and not action.escapes


@inlined
def _fulfil(model: Model, state: State, row: int, action: int) -> None:
    kind = state.creatures[row].kind
    for need in range(state.needs.shape[1]):
        if model.needs[kind, need].falls:
            level = state.needs[row, need] + model.fulfils[kind, action, need]
            state.needs[row, need] = min(1.0, max(0.0, level))
