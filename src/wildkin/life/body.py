"""What a genome makes of a body, and what the body can do at its age."""

from wildkin.core.jit import inlined
from wildkin.core.rows import Array
from wildkin.habitat.light import light
from wildkin.model.codes import NONE, Diet, Hindrance, Law, Verb
from wildkin.model.laws import Model, trait
from wildkin.model.state import Creature, State


@inlined
def express(model: Model, me: Creature, genome: Array) -> None:
    """Work out once what the tick would otherwise derive from the genome again and again."""
    law, diet = model.kinds[me.kind].body, model.kinds[me.kind].diet
    # Uncompiled, law.size would be NumPy's own attribute of that name.
    me.bulk = trait(law["size"], genome)  # type: ignore[index]
    me.capacity = trait(law.stores, genome) * me.bulk
    me.full_body = trait(law.mass, genome) * me.bulk
    me.life_span = trait(law.life_span, genome)
    me.maturity = trait(law.maturity, genome) * me.life_span
    upkeep = trait(law.upkeep, genome) + _price_of_genes(model, me.kind, genome)
    me.metabolism = trait(law.metabolism, genome)
    me.upkeep = upkeep * me.metabolism * me.bulk**law.upkeep_scaling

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
        law = model.genes[kind, gene]
        if law.upkeep > 0:
            # Priced from its low end, a gene with a sign would be pushed below 0.
            free = 0.0 if law.low < 0 < law.high else law.low
            span = max(law.high - free, free - law.low)
            place = abs(genome[gene] - free) / span if span > 0 else 1.0
            price += law.upkeep * place**law.upkeep_power
    return price


@inlined
def age_of(model: Model, state: State, me: Creature) -> float:
    return (state.tally[0].tick - me.born) * model.dt


@inlined
def is_egg(state: State, me: Creature) -> bool:
    return me.born > state.tally[0].tick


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
    return (state.tally[0].tick >= me.fertile_from) & is_adult(model, state, me)


@inlined
def can_mate(model: Model, state: State, me: Creature) -> bool:
    reserve = model.kinds[me.kind].breeding.reserve
    return is_fertile(model, state, me) & (me.energy >= reserve * me.capacity)


@inlined
def hindrance(model: Model, state: State, me: Creature) -> Hindrance:
    """Why it can't mate, if it can't."""
    if model.kinds[me.kind].mating == NONE:
        return Hindrance.BARREN
    if not is_adult(model, state, me):
        return Hindrance.TOO_YOUNG
    if not is_fertile(model, state, me):
        return Hindrance.BRED_LATELY
    return Hindrance.NOTHING if can_mate(model, state, me) else Hindrance.TOO_HUNGRY


@inlined
def is_approachable(model: Model, me: Creature) -> bool:
    """Whether another could talk or mate with it: it is not asleep, running away or controlled."""
    fleeing = me.action != NONE and model.actions[me.kind, me.action].verb == Verb.FLEE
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
    law = model.kinds[me.kind].body
    lived = min(1.0, age_of(model, state, me) / me.life_span)
    whole = int(law.frailty_power)  # a whole power is a few products, and any other a long call
    frail = lived**whole if whole == law.frailty_power else lived**law.frailty_power
    vigour = (1 - law.infancy * (1 - grown_share(me))) * (1 - law.frailty * frail)
    return float(trait(law.speed, genome) * vigour)


@inlined
def derived_level(model: Model, state: State, me: Creature, law: int) -> float:
    """The level of a need that mirrors the body, not one that decays by itself."""
    if law == Law.STORES:
        return min(1.0, me.energy / me.capacity)
    return 1.0 - me.comfort * is_fertile(model, state, me)


@inlined
def derive_levels(model: Model, state: State, row: int) -> None:
    me = state.creatures[row]
    for need in range(state.needs.shape[1]):
        law = model.needs[me.kind, need]
        if not law.falls:
            state.needs[row, need] = derived_level(model, state, me, law.law)
