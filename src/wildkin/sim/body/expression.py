"""What a genome makes of a body. It is worked out once, or the tick would do so again and again."""

from numpy import float32

from wildkin.engine.codes import DIETS, NONE, THREATS, Diet, ThingLayer
from wildkin.engine.params import Model, trait
from wildkin.engine.state import FASTEST, Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.maths import power
from wildkin.runtime.tables import Array
from wildkin.scenario.fields import FAR
from wildkin.sim.body.pace import pace_of_burning, thrift
from wildkin.sim.food.predation import can_hunt, sort_of
from wildkin.sim.heredity.sexes import expresses
from wildkin.sim.land.gaits import express_gait

_STEEPNESS = 0.9  # of a part's price near its limit
_SIZES = (0.01, 100.0)  # the limits of body.size, which parts can't take it past


@inlined
def express(model: Model, state: State, row: int) -> None:
    me, genome = state.creatures[row], state.genes[row]
    _express_body(model, me, genome)
    _express_looks(model, me, genome)
    express_gait(model, me, genome)
    _express_gut(model, me, genome, state.digestion[row])
    me.upkeep *= pace_of_burning(model, me)
    me.full_body *= thrift(model, me)
    is_threat = can_hunt(model, me) or model.sorts[sort_of(me)].is_feared
    me.layer = THREATS if is_threat else me.guild


@inlined
def _express_body(model: Model, me: Creature, genome: Array) -> None:
    params = model.kinds[me.kind].body
    # Uncompiled, params.size would be NumPy's own attribute of that name.
    size = trait(params["size"], genome)  # type: ignore[index]
    weapon, toughness = trait(params.weapon, genome), trait(params.toughness, genome)
    speed, sight = trait(params.speed, genome), trait(params.sight, genome)
    reach, warmth = trait(params.reach, genome), trait(params.warmth, genome)
    stores = trait(params.stores, genome)
    upkeep = trait(params.upkeep, genome) + _price_of_genes(model, me, genome)
    for part in model.parts[me.kind]:
        if part.gene == NONE:
            break
        gene, effects = model.genes[me.kind, part.gene], part.effects
        developed = (genome[part.gene] - gene.low) / (gene.high - gene.low or 1)
        upkeep += part.upkeep * developed * developed / (1 - _STEEPNESS * developed)
        size *= power(effects["size"], developed)
        weapon *= power(effects.weapon, developed)
        toughness *= power(effects.toughness, developed)
        speed *= power(effects.speed, developed)
        sight *= power(effects.sight, developed)
        reach *= power(effects.reach, developed)
        warmth *= power(effects.warmth, developed)
        stores *= power(effects.stores, developed)
    me.bulk = min(max(size, _SIZES[0]), _SIZES[1])
    me.weapon, me.toughness, me.warmth = weapon, toughness, warmth
    me.best_speed, me.best_sight = min(speed, FASTEST), min(sight, FAR)
    me.reach = reach * power(me.bulk, 1 / 3)
    pace = model.pace_of_life
    me.gape = power(me.bulk, model.kinds[me.kind].diet.bite_scaling) * pace
    me.capacity = stores * me.bulk
    me.full_body = trait(params.mass, genome) * me.bulk
    me.life_span = trait(params.life_span, genome) * power(me.bulk, params.life_scaling) / pace
    me.maturity = trait(params.maturity, genome) * me.life_span
    me.metabolism = trait(params.metabolism, genome)
    me.upkeep = upkeep * me.metabolism * power(me.bulk, params.upkeep_scaling)


@inlined
def _price_of_genes(model: Model, me: Creature, genome: Array) -> float:
    price = 0.0
    for gene in range(len(genome)):
        params = model.genes[me.kind, gene]
        if params.upkeep > 0 and expresses(model, me, gene):
            # Priced from its low end, a gene with a sign would be pushed below 0.
            free = 0.0 if params.low < 0 < params.high else params.low
            span = max(params.high - free, free - params.low)
            place = abs(genome[gene] - free) / span if span > 0 else 1.0
            price += params.upkeep * power(place, params.upkeep_power)
    return price


@inlined
def _express_looks(model: Model, me: Creature, genome: Array) -> None:
    eyes, looks = model.kinds[me.kind].eyes, model.kinds[me.kind].looks
    colours = trait(eyes.red, genome) + trait(eyes.green, genome) + trait(eyes.blue, genome)
    me.keenness = eyes.dullest + (1 - eyes.dullest) * (colours / 3)
    for channel, colour in enumerate((looks.red, looks.green, looks.blue)):
        me.coat[channel] = trait(colour, genome)


@inlined
def _express_gut(model: Model, me: Creature, genome: Array, digestion: Array) -> None:
    gut, total = model.guts[me.kind], _whole_gut(model, me, genome)
    me.shares[:] = 0
    me.diets = me.guild = 0
    for place in range(len(gut)):
        part, diet = _digestion(model, me, genome, place, total), _diet_of(model, place)
        if place >= Diet.PREY:  # the other diets' own places come first, and are not kept
            digestion[place - Diet.PREY] = part
        if diet != NONE:
            me.shares[diet] = min(1.0, me.shares[diet] + trait(gut[place], genome) / total)
            me.diets |= (part > 0) << diet
    for diet in range(DIETS):
        if me.shares[diet] > me.shares[me.guild]:
            me.guild = diet


@inlined
def best_digestion(model: Model, me: Creature, genome: Array, diet: int) -> float:
    """The part of a bite that it digests, of whichever food of a diet suits it best."""
    best, total = 0.0, _whole_gut(model, me, genome)
    for place in range(model.guts.shape[1]):
        if _diet_of(model, place) == diet:
            best = max(best, _digestion(model, me, genome, place, total))
    return best


@inlined
def _diet_of(model: Model, place: int) -> int:
    """A gut has a place for each Diet, and then for each type of thing. An object's has NONE."""
    if place < DIETS:
        return place
    layer = int(model.things[place - DIETS].layer)
    return NONE if layer == ThingLayer.OBJECTS else layer


@inlined
def _whole_gut(model: Model, me: Creature, genome: Array) -> float:
    total = 0.0
    for each in model.guts[me.kind]:
        total += trait(each, genome)
    return max(1.0, total)


@inlined
def _digestion(model: Model, me: Creature, genome: Array, place: int, total: float) -> float:
    params, gut, share = model.kinds[me.kind].diet, model.guts[me.kind], 0.0
    for other, overlap in enumerate(model.overlaps[me.kind, place]):
        share += overlap * trait(gut[other], genome)
    share = float(float32(min(1.0, share / total)))  # as precise as a gene
    part = power(share, params.specialisation) * (share >= params.least_share)
    if place >= DIETS:
        food = model.things[place - DIETS]
        part *= min(me.bulk / max(me.bulk, food.smallest), food.largest / me.bulk)
    return part
