"""Eating mushrooms: being sickened, shunning the like afterwards, and carrying spores."""

from wildkin.core.jit import inlined
from wildkin.core.rng import key_of, uniform
from wildkin.model.codes import NOURISHMENT, TOXIN, Stream
from wildkin.model.laws import Model, trait
from wildkin.model.state import State, Thing


@inlined
def keeps_down(model: Model, state: State, row: int, mushroom: Thing) -> bool:
    """Settle what a bite of a mushroom does to its eater, apart from feeding it."""
    tally, me, genome = state.tally[0], state.creatures[row], state.genes[row]
    law, gut = model.kinds[me.kind].stomach, state.guts[row, 0]
    key = key_of(model.seed, tally.tick, me.id, Stream.STOMACH.value)
    dose = mushroom.genes[TOXIN] - trait(law.tolerance, genome)
    if uniform(key, 0) * trait(law.sickening_dose, genome) < dose:
        lost = min(me.energy, trait(law.sickness, genome) * me.bulk)
        me.energy -= lost
        tally.ledger.undigested += lost
        gut.sickened, gut.toxin = tally.tick, mushroom.genes[TOXIN]
        gut.shuns_until = tally.tick + round(trait(law.aversion, genome) / model.dt)
        return False
    carries = uniform(key, 1) < trait(law.carriage, genome) * mushroom.genes[NOURISHMENT]
    if carries and not gut.passes:
        gut.passes = tally.tick + max(1, round(trait(law.passage, genome) / model.dt))
        for gene in range(len(gut.spore)):
            gut.spore[gene] = mushroom.genes[gene]
    return True


@inlined
def is_put_off(model: Model, state: State, row: int, thing: Thing) -> bool:
    """Toxin shows on a cap, so a creature knows the like of what lately sickened it."""
    if not model.things[thing.law].is_fungus:
        return False
    gut = state.guts[row, 0]
    return state.tally[0].tick < gut.shuns_until and thing.genes[TOXIN] >= gut.toxin


@inlined
def passes_by(model: Model, state: State, row: int, thing: Thing) -> bool:
    """Whether a piece of food is a mushroom that it overlooks or shuns."""
    return thing.energy < model.things[thing.law].button or is_put_off(model, state, row, thing)
