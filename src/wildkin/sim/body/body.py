"""What a body can do at its age."""

from wildkin.engine.codes import NONE, MatingBlocker, NeedDynamics, Stage
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.body.pace import thrift
from wildkin.sim.land.light import light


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
    best, least = float(me.best_sight), trait(kind.eyes.least_sight, genome)
    return best if least >= best else least + (best - least) * eyesight(model, state, me)


@inlined
def grown_share(me: Creature) -> float:
    return min(1.0, me.body / me.full_body)


@inlined
def is_adult(model: Model, state: State, me: Creature) -> bool:
    return (me.body >= me.full_body) & (age_of(model, state, me) >= me.maturity)


@inlined
def stage_of(model: Model, state: State, me: Creature) -> int:
    if is_egg(state, me):
        return Stage.EGG.value
    return Stage.ADULT.value if is_adult(model, state, me) else Stage.YOUNG.value


@inlined
def is_fertile(model: Model, state: State, me: Creature) -> bool:
    return (state.counters[0].tick >= me.fertile_from) & is_adult(model, state, me)


@inlined
def can_mate(model: Model, state: State, me: Creature) -> bool:
    reserve = model.kinds[me.kind].breeding.reserve
    return is_fertile(model, state, me) & (me.energy >= reserve * me.capacity)


@inlined
def can_sire(model: Model, state: State, me: Creature) -> bool:
    """Whether it can be a suitor's partner."""
    sires = model.kinds[me.kind].breeding.sires
    return is_adult(model, state, me) if sires else can_mate(model, state, me)


@inlined
def price_of_young(model: Model, me: Creature, genome: Array) -> float:
    params = model.kinds[me.kind].breeding
    price = trait(params.cost, genome) * maths.power(me.bulk, params.cost_scaling)
    return price * thrift(model, me)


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
def top_speed(model: Model, state: State, me: Creature) -> float:
    """Tiles a second at a pace of 1. The young, the old and the wounded are slower."""
    params = model.kinds[me.kind].body
    lived = min(1.0, age_of(model, state, me) / me.life_span)
    frail = maths.power(lived, params.frailty_power)
    vigour = (1 - params.infancy * (1 - grown_share(me))) * (1 - params.frailty * frail)
    return float(me.best_speed * vigour) * (1.0 - float(me.lameness))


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
