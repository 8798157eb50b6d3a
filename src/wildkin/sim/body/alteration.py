"""Changing living creatures from outside. The ledger books the energy that this adds or takes."""

import math

from wildkin.engine.codes import NeedDynamics
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.body.body import derive_levels
from wildkin.sim.body.expression import express
from wildkin.sim.heredity.genotypes import set_genes


@kernel
def alter(model: Model, state: State, start: int, stop: int, genes: Array, levels: Array) -> None:
    """Set the genes and levels that are not NaN, and bring bodies into line with genes and laws."""
    ledger = state.counters[0].ledger
    for row in range(start, stop):
        me = state.creatures[row]
        held, was_grown = me.body + me.energy, me.body >= me.full_body
        set_genes(model, state, row, genes)
        express(model, state, row)
        me.body = me.full_body if was_grown else min(me.body, me.full_body)
        me.energy = min(me.energy, me.capacity)
        for need in range(len(levels)):
            if math.isnan(levels[need]):
                continue
            state.needs[row, need] = levels[need]
            if model.needs[me.kind, need].dynamics == NeedDynamics.STORES:
                me.energy = levels[need] * me.capacity
            elif model.needs[me.kind, need].dynamics == NeedDynamics.COMFORT:
                me.comfort = 1.0 - levels[need]
        derive_levels(model, state, row)
        gain = me.body + me.energy - held
        ledger.imported += max(0.0, gain)
        ledger.exported += max(0.0, -gain)


@kernel
def drop_plans(state: State) -> None:
    for me in state.creatures[: state.counters[0].creatures]:
        drop_plan(me)
