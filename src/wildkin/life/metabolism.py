"""The cost of living: burning energy, growing, needs falling, comfort, and what kills."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import key_of, uniform
from wildkin.core.rows import Array
from wildkin.life.ahead import next_creature
from wildkin.life.body import age_of, derived_level, eyesight, is_egg
from wildkin.model.codes import NONE, Cause, Law, Stream
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, NeedLaw, curve_at, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import Creature, State

_PRIME = 0.5  # of the life span; only the risk that is added after this is due to old age


def metabolise(engine: Engine) -> None:
    engine.in_parallel(_metabolise, int(engine.tally.creatures))


@kernel
def _metabolise(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        me, genome = next_creature(state, row), state.genes[row]
        if me.cause != Cause.ALIVE or is_egg(state, me):
            continue
        _burn(model, me, genome)
        _grow(model, me)
        _feel(model, state, row)
        ticks = model.kinds[me.kind].mortality_ticks
        if ticks:
            lived = state.tally[0].tick - me.born
            if lived and lived % ticks == 0:
                _face_death(model, state, row)
        elif age_of(model, state, me) >= me.life_span:
            me.cause = Cause.OLD_AGE


@inlined
def _burn(model: Model, me: Creature, genome: Array) -> None:
    effort = 1.0 if me.action == NONE else model.actions[me.kind, me.action].effort
    running_cost = trait(model.kinds[me.kind].body.running_cost, genome)
    cost = me.upkeep * effort * model.dt + running_cost * me.bulk * me.moved**2 / model.dt
    if cost > me.energy:
        cost = me.energy
        if model.kinds[me.kind].body.starves:
            me.cause = Cause.STARVATION
    me.energy -= cost
    me.burned += cost


@inlined
def _grow(model: Model, me: Creature) -> None:
    """Has no branch for the grown or the hungry, as it would be hard to predict."""
    spare = me.energy - model.kinds[me.kind].body.growth_reserve * me.capacity
    larger = min(me.full_body, me.body + min(spare, me.full_body * model.dt / me.maturity))
    body = max(me.body, larger)
    me.energy = max(0.0, me.energy - (body - me.body))
    me.body = body


@inlined
def _feel(model: Model, state: State, row: int) -> None:
    me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
    comfort, laws = model.kinds[me.kind].comfort, model.needs[me.kind]
    met = trait(comfort.met, genome)
    at_ease = not me.crowded
    for need in range(len(levels)):
        law = laws[need]
        if law.falls:
            fall = trait(law.decay, genome) * me.metabolism * _haste(model, state, me, law)
            level = max(0.0, levels[need] - fall * model.dt)
        else:
            level = derived_level(model, state, me, law.law)
        levels[need] = level
        at_ease &= not spoils_comfort(law, level, met)
        if law.fatal and level <= 0:
            me.cause = law.cause
    change = trait(comfort.rise, genome) * at_ease - trait(comfort.fall, genome) * (not at_ease)
    me.comfort = min(1.0, max(0.0, me.comfort + change * model.dt))


@inlined
def spoils_comfort(law: NeedLaw, level: float, met: float) -> bool:
    return law.bodily & (level < met)


@inlined
def _haste(model: Model, state: State, me: Creature, law: NeedLaw) -> float:
    """The multiple of its decay at which a need falls just now."""
    if law.law == Law.EYESTRAIN:
        return law.strain - eyesight(model, state, me)
    if law.law == Law.PUBERTY:
        minutes_grown = (age_of(model, state, me) - me.maturity) / 60
        return me.life_span / 60 / (1 + minutes_grown) if minutes_grown >= 0 else 0.0
    return 1.0


@inlined
def _face_death(model: Model, state: State, row: int) -> None:
    """One draw against the sum of the risks. The risk in which it falls is the cause."""
    me, genome = state.creatures[row], state.genes[row]
    law = model.kinds[me.kind].mortality
    luck = uniform(key_of(model.seed, state.tally[0].tick, me.id, Stream.DEATH.value), 0)
    # The risks are for an interval, and checks are a whole number of ticks apart.
    luck = 1 - (1 - luck) ** (law.interval / (model.kinds[me.kind].mortality_ticks * model.dt))
    lived = age_of(model, state, me) / me.life_span
    risk = law.weight * curve_at(model, law.curve, genome, lived)
    if luck < risk:
        in_its_prime = law.weight * curve_at(model, law.curve, genome, min(lived, _PRIME))
        me.cause = Cause.CHANCE if luck < in_its_prime else Cause.OLD_AGE
    luck -= risk
    for need in range(state.needs.shape[1]):
        rule = model.needs[me.kind, need]
        if luck >= 0 and rule.risk > 0:
            luck -= rule.risk * curve_at(model, rule.risk_curve, genome, state.needs[row, need])
            if luck < 0:
                me.cause = rule.cause
