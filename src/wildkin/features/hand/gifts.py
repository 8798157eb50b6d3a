"""Gifts: a creature that is offered food or an object takes it at once, or has a reason not to."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.orders import run_steps
from wildkin.engine.params import trait
from wildkin.engine.state import Thing
from wildkin.features.fungi import stomach
from wildkin.features.fungi import tables as fungi
from wildkin.features.fungi.tables import TOXIN
from wildkin.features.hand.rebuffs import note_rebuff
from wildkin.features.hand.swallowing import SWALLOWING
from wildkin.features.hand.tables import Refusal
from wildkin.sim.actions.plan import begin_plan
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.turns import is_promised
from wildkin.sim.actions.verbs.eat import edible
from wildkin.sim.body.body import is_egg
from wildkin.sim.followers import interrupt_creature, refile
from wildkin.sim.food.foraging import likes

_WORTH = 2.0  # above any one need's score, so that it will wait its turn for what the hand chose


def ready_taker(engine: Engine, taker_id: int | None) -> int | None:
    """The row of the creature that a gift is for, if any, once it has swallowed its last gift."""
    if taker_id is None:
        return None
    row = engine.row_of(taker_id)
    swallow(engine, row)
    return row


def offer(engine: Engine, row: int, thing_row: int) -> None:
    """Offer a creature a thing. An egg, or a held or controlled creature, ignores it."""
    state = engine.state
    me, thing = state.creatures[row], state.things[thing_row]
    if me.held or me.controlled or is_egg(state, me):
        return
    actions = _actions_for(engine, row, thing)
    refusals = [_refusal(engine, row, thing_row, action) for action in actions]
    if all(refusals):
        why = max(refusals, default=Refusal.NO_USE)
        note_rebuff(engine, row, declined=why, declined_type=thing.type_id)
        return
    run_steps(engine, interrupt_creature, creature=row)
    impose_plan(engine, row, actions[refusals.index(Refusal.NOTHING)], thing_row)
    me.goal_x, me.goal_y = thing.x, thing.y


def impose_plan(engine: Engine, row: int, action: int, target: int) -> None:
    """The hand decides for a creature, which therefore has no options to explain."""
    state = engine.state
    me = state.creatures[row]
    begin_plan(me, action, target)
    me.worth, me.matched = _WORTH, True
    me.decided, me.offered = engine.counters.tick, -1
    state.felt[row] = state.needs[row]
    state.considered[row]["action"] = NONE
    refile(*engine.tables, row)


def swallow(engine: Engine, row: int) -> None:
    """Have it finish any bite of a gift. That may use the food up, and so move rows of things."""
    run_steps(engine, *SWALLOWING, creature=row)


def _actions_for(engine: Engine, row: int, thing: Thing) -> list[int]:
    params = engine.model.things[thing.type_id]

    def suits(code: int) -> bool:
        action = engine.model.actions[engine.state.creatures[row].kind, code]
        if not action.present or action.layer != params.layer:
            return False
        if action.target == Target.OBJECT:
            return code == params.offers
        return action.target == Target.FOOD and edible(thing, action.diet) > 0

    return list(filter(suits, range(len(engine.names.actions))))


def _refusal(engine: Engine, row: int, thing_row: int, code: int) -> Refusal:
    state, thing = fungi.State.of(engine), engine.state.things[thing_row]
    model, me, genome = engine.model, engine.state.creatures[row], engine.state.genes[row]
    kind, action = model.kinds[me.kind], model.actions[me.kind, code]
    if is_promised(model, engine.state, me):
        return Refusal.PROMISED
    if action.target == Target.OBJECT:
        return Refusal.NOTHING
    if not likes(model, state, row, action.diet, thing.type_id):
        return Refusal.INDIGESTIBLE
    is_mushroom = model.things[thing.type_id].is_alive
    if is_mushroom and state.mushroom_genes[thing_row, TOXIN] >= stomach.shunned_toxin(state, row):
        return Refusal.PUT_OFF
    # However soon it is satisfied, it takes what it needs in order to breed.
    enough = max(trait(kind.mind.satisfied, genome), kind.breeding.reserve)
    return Refusal.FULL if me.energy >= enough * me.capacity else Refusal.NOTHING
