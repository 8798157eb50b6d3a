"""Making and ending the bond with an owner, and passing it on to the young."""

from wildkin.engine.codes import NO_ACTOR, NONE, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import kernel
from wildkin.sim.actions.plan import begin_plan, drop_plan
from wildkin.sim.actions.verbs import mate
from wildkin.sim.body.owners import owner_of

_ROUNDING = 1e-4  # ten amounts of 0.1 tame it


@kernel
def tame(model: Model, state: State, scratch: Scratch, row: int, tamer: int, amount: float) -> None:
    """Another tamer's work is undone. Once it is tame, it forgives a blow."""
    me, bond = state.creatures[row], state.bonds[row, 0]
    tameness = float(bond.tameness) if bond.tamer == tamer else 0.0
    tameness += amount * trait(model.kinds[me.kind].taming.docility, state.genes[row])
    bond.tamer, bond.tameness = tamer, tameness if tameness < 1 - _ROUNDING else 1.0
    if bond.tameness < 1:
        return
    emit(state, scratch.buffer, EventType.TAMED.value, me, NONE).actor = tamer
    if me.actor == tamer:
        drop_plan(me)
    if state.wounds.shape[1] and state.wounds[row, 0].attacker == tamer:
        state.wounds[row, 0].attacker = NO_ACTOR


@kernel
def tell_to_stay(state: State, row: int, staying: bool) -> None:
    me, bond = state.creatures[row], state.bonds[row, 0]
    bond.staying, bond.x, bond.y = staying, me.x, me.y
    if not me.controlled:
        drop_plan(me)


@kernel
def set_free(state: State, row: int) -> None:
    me, bond = state.creatures[row], state.bonds[row, 0]
    if me.actor != NO_ACTOR:
        drop_plan(me)
    bond.tamer, bond.tameness, bond.staying = NO_ACTOR, 0.0, False


@kernel
def pair(model: Model, state: State, scratch: Scratch, row: int, mate_row: int) -> None:
    """Mate two creatures at once, and start their waits."""
    me = state.creatures[row]
    begin_plan(me, model.kinds[me.kind].mating, mate_row)
    mate.settle(model, state, scratch, row)
    me.candidates = 1
    drop_plan(me)
    drop_plan(state.creatures[mate_row])


@serial
def inherit(model: Model, state: State, scratch: Scratch) -> None:
    """Comes straight after the births, while the young are in the last rows.

    The young of two tame parents belong to the suitor's owner, and stay if the suitor does.
    """
    creatures = state.counters[0].creatures
    for couple in range(scratch.counts[0].couples):
        a, b = scratch.couples[couple, 0], scratch.couples[couple, 1]
        if owner_of(state, a) == NO_ACTOR or owner_of(state, b) == NO_ACTOR:
            continue
        for row in range(creatures - scratch.counts[0].newborn, creatures):
            if state.ancestry[row].parent_a == state.creatures[a].id:
                state.bonds[row, 0] = state.bonds[a, 0]
