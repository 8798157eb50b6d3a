"""What a genome makes of a body, and what the body can do at its age."""

from wildkin.engine.codes import NONE, Diet, MatingBlocker, NeedDynamics
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.land.light import light


@inlined
def express(model: Model, me: Creature, genome: Array) -> None:
    """Work out once what the tick would otherwise derive from the genome again and again."""
    params, diet = model.kinds[me.kind].body, model.kinds[me.kind].diet
    # Uncompiled, params.size would be NumPy's own attribute of that name.
    me.bulk = trait(params["size"], genome)  # type: ignore[index]
    me.capacity = trait(params.stores, genome) * me.bulk
    me.full_body = trait(params.mass, genome) * me.bulk
    me.life_span = trait(params.life_span, genome)
    me.maturity = trait(params.maturity, genome) * me.life_span
    upkeep = trait(params.upkeep, genome) + _price_of_genes(model, me.kind, genome)
    me.metabolism = trait(params.metabolism, genome)
    me.upkeep = upkeep * me.metabolism * maths.power(me.bulk, params.upkeep_scaling)

    eyes, looks = model.kinds[me.kind].eyes, model.kinds[me.kind].looks
    brightness = (
        trait(eyes.red, genome) + trait(eyes.green, genome) + trait(eyes.blue, genome)
    ) / 3
    me.keenness = eyes.dullest + (1 - eyes.dullest) * brightness
    for channel, colour in enumerate((looks.red, looks.green, looks.blue)):
        me.coat[channel] = trait(colour, genome)

    shares = (trait(diet.plants, genome), trait(diet.carrion, genome), trait(diet.prey, genome))
    total = max(1.0, shares[0] + shares[1] + shares[2])
    me.guild = 0
    for food in range(len(shares)):
        me.shares[food] = shares[food] / total
        if shares[food] > shares[me.guild]:
            me.guild = food


@inlined
def _price_of_genes(model: Model, kind: int, genome: Array) -> float:
    price = 0.0
    for gene in range(len(genome)):
        params = model.genes[kind, gene]
        if params.upkeep > 0:
            # Priced from its low end, a gene with a sign would be pushed below 0.
            free = 0.0 if params.low < 0 < params.high else params.low
            span = max(params.high - free, free - params.low)
            place = abs(genome[gene] - free) / span if span > 0 else 1.0
            price += params.upkeep * maths.power(place, params.upkeep_power)
    return price


@inlined
def age_of(model: Model, state: State, me: Creature) -> float:
    return (state.counters[0].tick - me.born) * model.dt


@inlined
def is_egg(state: State, me: Creature) -> bool:
    return me.born > state.counters[0].tick


@inlined
def is_asleep(model: Model, me: Creature) -> bool:
    if me.action == NONE or not me.arrived or me.waiting:
        return False
    return model.actions[me.kind, me.action].alertness < 1


@inlined
def alertness_of(model: Model, me: Creature) -> float:
    """The share of its senses' range that it has just now."""
    return model.actions[me.kind, me.action].alertness if is_asleep(model, me) else 1.0


@inlined
def eyesight(model: Model, state: State, me: Creature) -> float:
    return light(model, state) * me.keenness


@inlined
def sight_of(model: Model, state: State, me: Creature, genome: Array) -> float:
    """How far it sees in this light."""
    kind = model.kinds[me.kind]
    best, least = trait(kind.body.sight, genome), trait(kind.eyes.least_sight, genome)
    return best if least >= best else least + (best - least) * eyesight(model, state, me)


@inlined
def grown_share(me: Creature) -> float:
    return min(1.0, me.body / me.full_body)


@inlined
def is_adult(model: Model, state: State, me: Creature) -> bool:
    return (me.body >= me.full_body) & (age_of(model, state, me) >= me.maturity)


@inlined
def is_fertile(model: Model, state: State, me: Creature) -> bool:
    return (state.counters[0].tick >= me.fertile_from) & is_adult(model, state, me)


@inlined
def can_mate(model: Model, state: State, me: Creature) -> bool:
    reserve = model.kinds[me.kind].breeding.reserve
    return is_fertile(model, state, me) & (me.energy >= reserve * me.capacity)


@inlined
def mating_blocker(model: Model, state: State, me: Creature) -> MatingBlocker:
    """Why it can't mate, if it can't."""
    if model.kinds[me.kind].mating == NONE:
        return MatingBlocker.BARREN
    if not is_adult(model, state, me):
        return MatingBlocker.TOO_YOUNG
    if not is_fertile(model, state, me):
        return MatingBlocker.BRED_LATELY
    return MatingBlocker.NOTHING if can_mate(model, state, me) else MatingBlocker.TOO_HUNGRY


@inlined
def is_approachable(model: Model, me: Creature) -> bool:
    """Whether another could talk or mate with it: it is not asleep, running away or controlled."""
    fleeing = me.action != NONE and model.actions[me.kind, me.action].escapes
    return not (fleeing or me.controlled or is_asleep(model, me))


@inlined
def can_digest(model: Model, me: Creature, diet: int) -> bool:
    return bool(me.shares[diet] >= model.kinds[me.kind].diet.least_share)


@inlined
def can_hunt(model: Model, me: Creature) -> bool:
    return me.guild == Diet.PREY and can_digest(model, me, Diet.PREY.value)


@inlined
def top_speed(model: Model, state: State, me: Creature, genome: Array) -> float:
    """Tiles a second at a pace of 1. The young and the old are slower."""
    params = model.kinds[me.kind].body
    lived = min(1.0, age_of(model, state, me) / me.life_span)
    frail = maths.power(lived, params.frailty_power)
    vigour = (1 - params.infancy * (1 - grown_share(me))) * (1 - params.frailty * frail)
    return float(trait(params.speed, genome) * vigour)


@inlined
def derived_level(model: Model, state: State, me: Creature, dynamics: int) -> float:
    """The level of a need that mirrors the body, not one that decays by itself."""
    if dynamics == NeedDynamics.STORES:
        return min(1.0, me.energy / me.capacity)
    return 1.0 - me.comfort * is_fertile(model, state, me)


@inlined
def derive_levels(model: Model, state: State, row: int) -> None:
    me = state.creatures[row]
    for need in range(state.needs.shape[1]):
        dynamics = model.needs[me.kind, need]
        if not dynamics.falls:
            state.needs[row, need] = derived_level(model, state, me, dynamics.dynamics)
