"""Lists each couple once for every young in its litter, before the births."""

import math

from wildkin.engine.codes import named_stream
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.body.body import price_of_young

_LITTER = named_stream("litter")


@serial
def fill_litters(model: Model, state: State, scratch: Scratch) -> None:
    """Every firstborn comes first, so a limit on numbers shortens litters before it ends any."""
    couples, total = scratch.couples, scratch.counts[0].couples
    for couple in range(scratch.counts[0].couples):
        a, b = couples[couple, 0], couples[couple, 1]
        suitor = state.creatures[a]
        params = model.kinds[suitor.kind].breeding
        mean = trait(params.litter, state.genes[a])
        draw = uniform(key_of(model.seed, state.counters[0].tick, suitor.id, _LITTER), 0)
        young = math.floor(mean) + int(draw < mean - math.floor(mean))
        if params.sires:
            young = _affordable(model, state, a, 2 * young) // 2
        else:
            young = _affordable(model, state, b, _affordable(model, state, a, young))
        for _ in range(young - 1):
            couples[total, 0], couples[total, 1] = a, b
            total += 1
    scratch.counts[0].couples = total


@inlined
def _affordable(model: Model, state: State, row: int, shares: int) -> int:
    """Return how many of so many parent's shares in a child it can pay, one after another."""
    me, genome = state.creatures[row], state.genes[row]
    energy, cost = me.energy, price_of_young(model, me, genome)
    for paid in range(shares):
        if cost > energy:
            return paid
        energy -= cost
        energy -= energy * trait(model.kinds[me.kind].breeding.gift, genome)
    return shares


def _explain(engine: Engine, row: int) -> list[str]:
    me, genome = engine.state.creatures[row], engine.state.genes[row]
    params = engine.model.kinds[me.kind].breeding
    if (mean := trait(params.litter, genome)) < 1.05:
        return []
    cost = price_of_young(engine.model, me, genome) * (1 + params.sires)
    return [f"It has litters of {mean:.2g} if it can pay {cost:.3g} energy for each of the young."]


LITTERS = Feature(
    "litters",
    is_on=lambda scenario: scenario.largest_litter > 1,
    systems=(fill_litters,),
    explain=_explain,
)
