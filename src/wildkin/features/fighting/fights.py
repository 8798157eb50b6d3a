"""Blows between a hunter and its prey, and the charge at an actor."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import parallel, serial, thinkers
from wildkin.features.wounds.health import foe_of, has_courage, strike
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import drop_plan, has_given_up
from wildkin.sim.actions.turns import TURN
from wildkin.sim.body.body import is_asleep
from wildkin.sim.food.predation import lent_might, might_of, resistance_of, sides
from wildkin.sim.mind.senses import add_option


@serial
def trade_blows(model: Model, state: State, scratch: Scratch) -> None:
    """Comes just before attacks are settled, so a hunter that is killed takes no prey."""
    for row in range(state.counters[0].creatures):
        if not scratch.notes[row] & TURN:
            continue
        hunter = state.creatures[row]
        strikes = hunter.finished and hunter.target != NONE and hunter.cause == Cause.ALIVE
        if strikes and model.actions[hunter.kind, hunter.action].attacks:
            _trade(model, state, scratch, row, hunter.target)


@inlined
def _trade(model: Model, state: State, scratch: Scratch, row: int, prey_row: int) -> None:
    """The prey strikes first, unless it is caught asleep."""
    hunter, prey = state.creatures[row], state.creatures[prey_row]
    if prey.cause != Cause.ALIVE:
        return
    if has_courage(model, state, prey_row) and not (prey.controlled or is_asleep(model, prey)):
        most = trait(model.kinds[prey.kind].fighting.blow, state.genes[prey_row])
        blow = most * _advantage(might_of(prey), resistance_of(hunter)) * _brunt(state, row)
        if blow > 0:
            emit(state, scratch.buffer, EventType.ATTACKED.value, prey, hunter.id)
            strike(model, state, scratch, row, prey_row, blow, Cause.WOUNDS.value)
    params = model.kinds[hunter.kind].fighting
    might, resistance = sides(state, row, prey_row)
    maul = params.enabled * trait(params.maul, state.genes[row]) * _advantage(might, resistance)
    if maul > 0 and hunter.cause == Cause.ALIVE:
        strike(model, state, scratch, prey_row, row, maul, Cause.HUNTED.value)
        if prey.cause != Cause.ALIVE:  # so there is no attack left to settle, and to tell of
            emit(state, scratch.buffer, EventType.ATTACKED.value, hunter, prey.id)
        if prey.action == NONE:  # it was woken, and no longer holds its bed
            scratch.notes[prey_row] = 0


@inlined
def _advantage(might: float, resistance: float) -> float:
    return might / (might + resistance) if might > 0 else 0.0


@inlined
def _brunt(state: State, row: int) -> float:
    """Return the share of the prey's blow that a hunter bears. Its mates draw off the rest."""
    own, lent = might_of(state.creatures[row]), lent_might(state, row)
    return own / (own + lent) if lent > 0 else 1.0


@parallel(thinkers)
def confront(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Offer each angry thinker a fight with the actor that hurt it."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, foe = state.creatures[row], foe_of(state, row)
        if foe != NO_ACTOR:
            _offer_fight(model, state, scratch, thinker, foe)
        elif me.actor != NO_ACTOR and model.actions[me.kind, me.action].retaliates:
            drop_plan(me)  # or a mind that sees its actions through would chase on


@inlined
def _offer_fight(model: Model, state: State, scratch: Scratch, thinker: int, foe: int) -> None:
    row, actor = scratch.thinkers[thinker], state.actors[foe - 1]
    me = state.creatures[row]
    for code, action in enumerate(model.actions[me.kind]):
        if action.retaliates and not has_given_up(me, code, state.counters[0].tick):
            add_option(state, scratch, thinker, code, actor.x, actor.y, 1.0).actor = foe
