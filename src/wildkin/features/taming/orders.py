"""The rules of the commands that make and end the bond with an owner."""

from wildkin.engine.codes import NO_ACTOR, NONE, EventType
from wildkin.engine.engine import Engine
from wildkin.engine.events import emit
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import Model, trait
from wildkin.features.actors.placing import UNKNOWN_ACTOR, actor_named, name_at
from wildkin.features.actors.tables import Scratch, State
from wildkin.features.taming.commands import Follow, SetFree, Stay, Tame
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.body.owners import owner_of

_ROUNDING = 1e-4  # ten amounts of 0.1 tame it
_TAMER = name_at(Tame, "by")


def _owned(command: Tame, engine: Engine) -> str:
    owner = owner_of(engine.state, engine.row_of(command.id))
    name = engine.actor_name(owner, engine.counters.tick)
    return f"Creature {command.id} belongs to {name!r}. Use SetFree first."


OWNED = refusal("That creature belongs to another actor.", _owned)
UNTAMEABLE = refusal(
    "That creature can't be tamed, as its taming.docility is 0.",
    "Creature {id} can't be tamed, as its taming.docility is 0.",
)
WILD = refusal("That creature is not tame.", "Creature {id} is not tame. Use Tame first.")


@rule(Tame)
def tame(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Another tamer's work is undone. Once it is tame, it forgives a blow."""
    row, tamer = scratch.outcome[0].creature, actor_named(state, scratch, _TAMER)
    me, bond = state.creatures[row], state.bonds[row, 0]
    docility = trait(model.kinds[me.kind].taming.docility, state.genes[row])
    if tamer <= NO_ACTOR:
        return UNKNOWN_ACTOR
    if owner_of(state, row) != NO_ACTOR:
        return GO_ON if bond.tamer == tamer else OWNED
    if not docility:
        return UNTAMEABLE
    tameness = float(bond.tameness) if bond.tamer == tamer else 0.0
    tameness += order.amount * docility
    bond.tamer, bond.tameness = tamer, tameness if tameness < 1 - _ROUNDING else 1.0
    if bond.tameness < 1:
        return GO_ON
    emit(state, scratch.buffer, EventType.TAMED.value, me, NONE).actor = tamer
    if me.actor == tamer:
        drop_plan(me)
    if state.wounds.shape[1] and state.wounds[row, 0].attacker == tamer:
        state.wounds[row, 0].attacker = NO_ACTOR
    return GO_ON


@rule(Stay)
def stay(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    return _tell_to_stay(state, scratch.outcome[0].creature, True)


@rule(Follow)
def follow(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    return _tell_to_stay(state, scratch.outcome[0].creature, False)


@inlined
def _tell_to_stay(state: State, row: int, staying: bool) -> int:
    if owner_of(state, row) == NO_ACTOR:
        return WILD
    me, bond = state.creatures[row], state.bonds[row, 0]
    bond.staying, bond.x, bond.y = staying, me.x, me.y
    if not me.controlled:
        drop_plan(me)
    return GO_ON


@rule(SetFree)
def set_free(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    row = scratch.outcome[0].creature
    if owner_of(state, row) == NO_ACTOR:
        return WILD
    me, bond = state.creatures[row], state.bonds[row, 0]
    if me.actor != NO_ACTOR:
        drop_plan(me)
    bond.tamer, bond.tameness, bond.staying = NO_ACTOR, 0.0, False
    return GO_ON
