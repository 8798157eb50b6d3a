"""Resting outside its hours."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.build import Builder
from wildkin.engine.codes import NONE
from wildkin.engine.options import add_slot, option_slots
from wildkin.engine.params import derived, term, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import parallel, thinkers
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.land.light import HOURS, day_and_hour
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.terms import recorded

TERM = "drowsiness"


def _rests(builder: Builder) -> Array:
    rests = np.full(len(builder.names.kinds), NONE, np.int64)
    for kind, rules in enumerate(builder.scenario.biologies.values()):
        if rules.activity.enabled and builder.scenario.time.day:
            name = next(name for name, action in rules.actions.items() if action.verb == "stay")
            rests[kind] = builder.names.actions.index(name)
    return rests


class Model(params.Model):
    rests: Array = derived(_rests)  # [kind]: its action, or NONE if it keeps no hours
    drowsiness_term: int = term(TERM)


@inlined
def is_off_hours(model: Model, state: State, row: int) -> bool:
    kind, genome = state.creatures[row].kind, state.genes[row]
    if model.rests[kind] == NONE:
        return False
    activity = model.kinds[kind].activity
    since_peak = (day_and_hour(model, state, 0)[1] - trait(activity.peak, genome)) % HOURS
    return min(since_peak, HOURS - since_peak) > trait(activity.hours, genome) / 2


@inlined
def dire_need(model: Model, state: State, row: int) -> int:
    """The need that keeps it up, or NONE. With one level, it would lie down after each bite."""
    me = state.creatures[row]
    dire = trait(model.kinds[me.kind].activity.dire, state.genes[row])
    for need, level in enumerate(state.needs[row]):
        if model.needs[me.kind, need].vital and level < dire * (1 + (need == me.active_need)):
            return need
    return NONE


@inlined
def _is_drowsy(model: Model, state: State, scratch: Scratch, thinker: int) -> bool:
    row = scratch.thinkers[thinker]
    me = state.creatures[row]
    if not (me.deliberating and is_off_hours(model, state, row)):
        return False
    for slot in option_slots(scratch, thinker):
        if model.actions[me.kind, scratch.options[slot].action].escapes:
            return False
    return dire_need(model, state, row) == NONE


@parallel(thinkers)
def offer_rest(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Even to one that is not tired."""
    for thinker in range(start, stop):
        me, used = state.creatures[scratch.thinkers[thinker]], scratch.option_counts[thinker]
        if not _is_drowsy(model, state, scratch, thinker):
            continue
        rest = model.rests[me.kind]
        if not me.offered >> rest & 1 and used < scratch.most_options:
            fill(scratch.options[add_slot(scratch, thinker)], rest, me.x, me.y, 0.0, 0.0)
            me.offered |= 1 << rest


@parallel(thinkers)
def drowse(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        if not _is_drowsy(model, state, scratch, thinker):
            continue
        row = scratch.thinkers[thinker]
        kind = state.creatures[row].kind
        drowsiness = trait(model.kinds[kind].activity.drowsiness, state.genes[row])
        for slot in option_slots(scratch, thinker):
            option, terms = scratch.options[slot], scratch.terms[slot]
            action = model.actions[kind, option.action]
            if option.action == model.rests[kind] or action.alertness < 1:
                option.score += recorded(terms, model.drowsiness_term, drowsiness)
            elif action.need != NONE:
                option.score += recorded(terms, model.drowsiness_term, -drowsiness)
