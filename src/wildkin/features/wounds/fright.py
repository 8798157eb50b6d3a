"""Flight from the place of a noise or a blow."""

from wildkin.engine.options import option_slots
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import parallel, thinkers
from wildkin.features.wounds.health import limp
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import has_given_up
from wildkin.sim.mind.senses import add_option


@parallel(thinkers)
def react(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after sensing, as a threat that it sees counts for more."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        if state.creatures[row].lameness > 0 or state.wounds[row, 0].wound > 0:
            limp(model, state, row)
        if state.counters[0].tick < state.wounds[row, 0].scared_until:
            _offer_flight(model, state, scratch, thinker)


@inlined
def _offer_flight(model: Model, state: State, scratch: Scratch, thinker: int) -> None:
    row = scratch.thinkers[thinker]
    me, last = state.creatures[row], state.wounds[row, 0]
    for slot in option_slots(scratch, thinker):
        if model.actions[me.kind, scratch.options[slot].action].escapes:
            return
    for code, action in enumerate(model.actions[me.kind]):
        if action.escapes and not has_given_up(me, code, state.counters[0].tick):
            flight = add_option(state, scratch, thinker, code, last.scare_x, last.scare_y, 0.0)
            flight.source, flight.sureness = last.scare, 1.0
            return
