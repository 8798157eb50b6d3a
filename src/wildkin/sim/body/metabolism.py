"""The cost of living: burning energy, growing, needs falling, comfort, and what kills."""

from wildkin.engine.codes import NONE, Cause, NeedDynamics, Stream
from wildkin.engine.params import Model, NeedParams, curve_at, trait
from wildkin.engine.prefetch import fetch_for_metabolising
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import creatures, parallel
from wildkin.engine.workspace import METABOLISED_AT_ONCE
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.body.body import age_of, derived_level, eyesight, is_egg
from wildkin.sim.body.pace import pace_of_burning
from wildkin.sim.compaction import note_fate

_PRIME = 0.5  # of the life span; only the risk that is added after this is due to old age


@parallel(creatures)
def metabolise(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Two short loops over a batch are quicker than one long one, as more of their rows overlap."""
    living = scratch.space.living
    for first in range(start, stop, METABOLISED_AT_ONCE):
        count = 0
        for row in range(first, min(first + METABOLISED_AT_ONCE, stop)):
            me = state.creatures[row]
            if me.cause == Cause.ALIVE and not is_egg(state, me):
                _burn(model, state, me, state.genes[row])
                _grow(model, me)
                living[count] = row
                count += 1
            else:
                note_fate(scratch, row, me)
        # With a constant, most worlds get a loop that has nothing of those costly laws in it.
        if model.has_uneven_needs:
            _feel_and_age(model, state, scratch, living[:count], True)
        else:
            _feel_and_age(model, state, scratch, living[:count], False)


@inlined
def _feel_and_age(
    model: Model, state: State, scratch: Scratch, rows: Array, has_uneven_needs: bool
) -> None:
    for row in rows:
        fetch_for_metabolising(state, row + 2 * METABOLISED_AT_ONCE)
        _feel(model, state, row, has_uneven_needs)
        _age(model, state, row)
        note_fate(scratch, row, state.creatures[row])


@inlined
def _burn(model: Model, state: State, me: Creature, genome: Array) -> None:
    effort = 1.0 if me.action == NONE else model.actions[me.kind, me.action].effort
    cold = state.counters[0].cold
    if model.is_cold or cold:
        cold += model.terrains[state.terrain[int(me.y), int(me.x)]].cold
        effort *= 1 + cold / me.warmth
    running_cost = trait(model.kinds[me.kind].body.running_cost, genome)
    if model.pace_of_life != 1:
        running_cost *= pace_of_burning(model, me)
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
def _feel(model: Model, state: State, row: int, has_uneven_needs: bool) -> None:
    me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
    comfort, needs = model.kinds[me.kind].comfort, model.needs[me.kind]
    worst = -1.0 if me.crowded else 1.0  # crowding is as bad as a need that can't be met
    for need in range(len(levels)):
        params = needs[need]
        if params.falls:
            haste = _haste(model, state, me, params) if has_uneven_needs else 1.0
            fall = trait(params.decay, genome) * me.metabolism * haste
            level = max(0.0, levels[need] - fall * model.dt)
        else:
            level = derived_level(model, state, me, params.dynamics)
        levels[need] = level
        worst = min(worst, bodily_level(params, level))
        if params.fatal and level <= 0:
            me.cause = params.cause
    # Both are worked out, as a branch here would be hard to predict.
    rise = trait(comfort.rise, genome) * state.outlooks[me.kind].haste
    gain = rise * model.pace_of_life * model.dt
    loss = trait(comfort.fall, genome) * model.pace_of_life * model.dt
    change = gain if worst >= trait(comfort.met, genome) else -loss
    me.comfort = min(1.0, max(0.0, me.comfort + change))


@inlined
def bodily_level(params: NeedParams, level: float) -> float:
    """A need's level as it bears on comfort, for which one that is not bodily is always met."""
    return level if params.bodily else 1.0


@inlined
def _haste(model: Model, state: State, me: Creature, params: NeedParams) -> float:
    """The multiple of its decay at which a need falls just now."""
    if params.dynamics == NeedDynamics.EYESTRAIN:
        return params.strain - eyesight(model, state, me)
    if params.dynamics == NeedDynamics.PUBERTY:
        pace = model.pace_of_life  # the law is in minutes at a pace of 1
        minutes_grown = (age_of(model, state, me) - me.maturity) * pace / 60
        haste = pace * state.outlooks[me.kind].haste
        return (
            haste * (me.life_span * pace / 60 / (1 + minutes_grown)) if minutes_grown >= 0 else 0.0
        )
    return 1.0


@inlined
def _age(model: Model, state: State, row: int) -> None:
    me = state.creatures[row]
    ticks = model.kinds[me.kind].mortality_ticks
    if ticks:
        lived = state.counters[0].tick - me.born
        if lived and lived % ticks == 0:
            _face_death(model, state, row)
    elif age_of(model, state, me) >= me.life_span:
        me.cause = Cause.OLD_AGE


@inlined
def _face_death(model: Model, state: State, row: int) -> None:
    """One draw against the sum of the risks. The risk in which it falls is the cause."""
    me, genome = state.creatures[row], state.genes[row]
    params = model.kinds[me.kind].mortality
    draw = uniform(key_of(model.seed, state.counters[0].tick, me.id, Stream.DEATH.value), 0)
    # The risks are for an interval, and checks are a whole number of ticks apart.
    checks = params.interval / (model.kinds[me.kind].mortality_ticks * model.dt)
    draw = 1 - maths.power(1 - draw, checks)
    lived = age_of(model, state, me) / me.life_span
    risk = params.weight * curve_at(model, params.curve, genome, lived)
    if draw < risk:
        in_its_prime = params.weight * curve_at(model, params.curve, genome, min(lived, _PRIME))
        me.cause = Cause.CHANCE if draw < in_its_prime else Cause.OLD_AGE
    draw -= risk
    for need in range(state.needs.shape[1]):
        rule = model.needs[me.kind, need]
        if draw >= 0 and rule.risk > 0:
            draw -= rule.risk * curve_at(model, rule.risk_curve, genome, state.needs[row, need])
            if draw < 0:
                me.cause = rule.cause
