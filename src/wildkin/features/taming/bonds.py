"""Breeding the tame, and passing the bond with an owner on to the young."""

from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import kernel
from wildkin.sim.actions.plan import begin_plan, drop_plan
from wildkin.sim.actions.verbs import mate
from wildkin.sim.body.owners import owner_of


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
