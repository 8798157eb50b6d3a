"""The utility scorer, of Orphibs II: what an action would take off the needs' curves."""

from wildkin.engine.params import Model, curve_at
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array


@inlined
def relief(model: Model, kind: int, action: int, need: int, genome: Array, levels: Array) -> float:
    """U(now) - U(now + fulfilment), for one need."""
    fulfilment, curve = model.fulfils[kind, action, need], model.needs[kind, need].curve
    if fulfilment == 0:
        return 0.0
    now = levels[need]
    return curve_at(model, curve, genome, now) - curve_at(model, curve, genome, now + fulfilment)


@inlined
def total_relief(model: Model, kind: int, action: int, genome: Array, levels: Array) -> float:
    total = 0.0
    for need in range(len(levels)):
        total += relief(model, kind, action, need, genome, levels)
    return total
