"""Settles finished bouts one creature at a time, which decides who gets a contested target."""

import numpy as np

from wildkin.engine.codes import NO_ACTOR, Cause, Stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.actions import verbs
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.turns import HOLD, TURN, claim, is_promised, keep_hold, will_pair

# A turn packs these three into one integer, because sorting is quicker than argsort.
_TIME_BITS, _DRAW_BITS, _ROW_BITS = 8, 30, 25


def resolve(engine: Engine) -> None:
    """Settle bouts in the order in which they finished, so that a long tick keeps a race fair.

    A hash of the tick and the id breaks ties. Row order would be a bias that evolution could use.
    """
    model, state, creatures = engine.model, engine.state, int(engine.counters.creatures)
    holding, turns = np.empty(creatures, np.int64), np.empty(creatures, np.int64)
    holders, finishers = _draw_turns(model, state, engine.scratch, holding, turns)
    turns[:finishers].sort()
    engine.couples = _resolve(model, state, engine.scratch, holding[:holders], turns[:finishers])


def finish_bite(engine: Engine, row: int) -> None:
    """Settle at once the bite of a creature that is marked as finished, with food in reach."""
    me = engine.state.creatures[row]
    me.engaged = engine.model.actions[me.kind, me.action].exclusive
    rows = np.array([row], np.int64)
    _resolve(engine.model, engine.state, engine.scratch, rows[:0], rows)


@kernel
def _draw_turns(
    model: Model, state: State, scratch: Scratch, holding: Array, turns: Array
) -> tuple[int, int]:
    """List the creatures that hold a target and those with a bout to settle, and count both."""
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
    """Return the number of couples that mated."""
    for row in holding:
        keep_hold(model, state, row)
    couples = 0
    for turn in turns:
        row = turn % (1 << _ROW_BITS)
        me = state.creatures[row]
        if me.cause != Cause.ALIVE or not me.finished:
            continue
        code, target = me.action, me.target
        action = model.actions[me.kind, code]
        is_contested = me.actor == NO_ACTOR  # any number of creatures can share an actor
        if is_contested and action.exclusive and not me.engaged:
            claim(model, state, row)
            continue
        has_partner = is_contested and action.pairs
        if has_partner and not _is_partner_free(model, state, me):
            drop_plan(me)
            continue
        if not verbs.settle(action.verb, (model, state, scratch, row)):
            continue
        _fulfil(model, state, row, code)
        if has_partner:
            _fulfil(model, state, target, code)
            drop_plan(state.creatures[target])
        if has_partner and action.breeds:
            scratch.couples[couples, 0], scratch.couples[couples, 1] = row, target
            couples += 1
        if action.pairs or _is_over(model, me, action):
            drop_plan(me)
    return couples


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
