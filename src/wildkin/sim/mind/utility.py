"""The utility scorer, of Orphibs II: what an action would take off the needs' curves."""

from wildkin.engine.params import Model, curve_at, trait
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.mind.terms import noted


@inlined
def wish(model: Model, kind: int, code: int, genome: Array, levels: Array, terms: Array) -> float:
    total = 0.0
    for need in range(len(levels)):
        amount = relief(model, kind, code, need, genome, levels)
        if amount != 0:  # a need that the kind lacks has no term
            total += noted(terms, model.needs[kind, need].term, amount)
    return total


@inlined
def is_prompted(model: Model, kind: int, code: int, genome: Array, levels: Array) -> bool:
    bias = trait(model.actions[kind, code].bias, genome)
    return (
        total_relief(model, kind, code, genome, levels) + bias > model.kinds[kind].mind.least_score
    )


def valuation(
    model: Model, kind: int, code: int, genome: Array, levels: Array
) -> tuple[float, str]:
    worth = total_relief(model, kind, code, genome, levels)
    return worth, f"values this at {worth:.2f}" if worth > 0 else "wants no more"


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
