"""Eating mushrooms: being sickened, shunning the like afterwards, and carrying spores."""

import math

from wildkin.engine.codes import NONE, Stream
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import creatures, parallel, serial
from wildkin.features.fungi.tables import NOURISHMENT, TOXIN, Model, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.actions.settings import Target


@serial
def warn(model: Model, state: State, scratch: Scratch) -> None:
    """Before sensing. Toxin shows on a cap, so a creature knows the like of what sickened it."""
    for row in range(state.counters[0].things):
        scratch.warnings[row] = state.mushroom_genes[row, TOXIN]
    for row in scratch.thinkers[: scratch.counts[0].thinkers]:
        scratch.palates[row].shuns_from = shunned_toxin(state, row)


@inlined
def shunned_toxin(state: State, row: int) -> float:
    """Return the least toxin that puts a creature off a mushroom."""
    gut = state.guts[row, 0]
    return float(gut.toxin) if state.counters[0].tick < gut.shuns_until else math.inf


@parallel(creatures)
def dose(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Before bites are settled: decide whether each one's bite would sicken it."""
    for row in range(start, stop):
        me, genome, palate = state.creatures[row], state.genes[row], scratch.palates[row]
        palate.bit, palate.rejects = NONE, False
        if not me.finished or me.target == NONE:
            continue
        if model.actions[me.kind, me.action].target == Target.FOOD:
            params = model.kinds[me.kind].stomach
            excess = state.mushroom_genes[me.target, TOXIN] - trait(params.tolerance, genome)
            sure = trait(params.sickening_dose, genome)
            palate.rejects = _draw(model, state, row, 0) * sure < excess


@serial
def digest(model: Model, state: State, scratch: Scratch) -> None:
    """After bites are settled: sicken the eaters that rejected theirs, and give others spores."""
    for row in range(state.counters[0].creatures):
        digest_bite(model, state, scratch, row)


@inlined
def digest_bite(model: Model, state: State, scratch: Scratch, row: int) -> None:
    if scratch.palates[row].bit == NONE:
        return
    counters = state.counters[0]
    me, genome, gut = state.creatures[row], state.genes[row], state.guts[row, 0]
    params, genes = model.kinds[me.kind].stomach, state.mushroom_genes[scratch.palates[row].bit]
    if scratch.palates[row].rejects:
        lost = min(me.energy, trait(params.sickness, genome) * me.bulk)
        me.energy -= lost
        counters.ledger.undigested += lost
        gut.sickened, gut.toxin = counters.tick, genes[TOXIN]
        gut.shuns_until = counters.tick + round(trait(params.aversion, genome) / model.dt)
        return
    chance = trait(params.carriage, genome) * genes[NOURISHMENT]
    if not gut.passes and _draw(model, state, row, 1) < chance:
        gut.passes = counters.tick + max(1, round(trait(params.passage, genome) / model.dt))
        for gene in range(len(gut.spore)):
            gut.spore[gene] = genes[gene]


@inlined
def _draw(model: Model, state: State, row: int, number: int) -> float:
    tick, creature_id = state.counters[0].tick, state.creatures[row].id
    return uniform(key_of(model.seed, tick, creature_id, Stream.STOMACH.value), number)
