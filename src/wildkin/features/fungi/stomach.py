"""Eating mushrooms: being sickened, shunning the like afterwards, and carrying spores."""

from wildkin.engine.codes import NOURISHMENT, TOXIN, Stream
from wildkin.engine.params import trait
from wildkin.engine.state import Thing
from wildkin.features.fungi.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform


@inlined
def keeps_down(model: Model, state: State, row: int, mushroom: Thing) -> bool:
    """Settle what a bite of a mushroom does to its eater, apart from feeding it."""
    counters, me, genome = state.counters[0], state.creatures[row], state.genes[row]
    params, gut = model.kinds[me.kind].stomach, state.guts[row, 0]
    key = key_of(model.seed, counters.tick, me.id, Stream.STOMACH.value)
    dose = mushroom.genes[TOXIN] - trait(params.tolerance, genome)
    if uniform(key, 0) * trait(params.sickening_dose, genome) < dose:
        lost = min(me.energy, trait(params.sickness, genome) * me.bulk)
        me.energy -= lost
        counters.ledger.undigested += lost
        gut.sickened, gut.toxin = counters.tick, mushroom.genes[TOXIN]
        gut.shuns_until = counters.tick + round(trait(params.aversion, genome) / model.dt)
        return False
    carries = uniform(key, 1) < trait(params.carriage, genome) * mushroom.genes[NOURISHMENT]
    if carries and not gut.passes:
        gut.passes = counters.tick + max(1, round(trait(params.passage, genome) / model.dt))
        for gene in range(len(gut.spore)):
            gut.spore[gene] = mushroom.genes[gene]
    return True


@inlined
def is_put_off(model: Model, state: State, row: int, thing: Thing) -> bool:
    """Toxin shows on a cap, so a creature knows the like of what lately sickened it."""
    if not model.things[thing.type_id].is_alive:
        return False
    gut = state.guts[row, 0]
    return state.counters[0].tick < gut.shuns_until and thing.genes[TOXIN] >= gut.toxin


@inlined
def passes_by(model: Model, state: State, row: int, thing: Thing) -> bool:
    """Whether a piece of food is a mushroom that it overlooks or shuns."""
    return thing.energy < model.things[thing.type_id].least_energy or is_put_off(
        model, state, row, thing
    )
