"""The cost of living: burning energy, growing, needs falling, comfort, and what kills."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.life.body import age_of, derived_level
from wildkin.model.codes import FIRST_NEED_CAUSE, NONE, Cause, Law
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import Creature, State


def metabolise(engine: Engine) -> None:
    engine.in_parallel(_metabolise, int(engine.tally.creatures))


@kernel
def _metabolise(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        me, genome = state.creatures[row], state.genes[row]
        if me.cause != Cause.ALIVE:
            continue
        _burn(model, me, genome)
        if me.body < me.full_body:
            _grow(model, me)
        _feel(model, state, row)
        if age_of(model, state, me) >= me.life_span:
            me.cause = Cause.OLD_AGE


@inlined
def _burn(model: Model, me: Creature, genome: Array) -> None:
    effort = 1.0 if me.action == NONE else model.actions[me.kind, me.action].effort
    running_cost = trait(model.kinds[me.kind].body.running_cost, genome)
    cost = me.upkeep * effort * model.dt + running_cost * me.bulk * me.moved**2 / model.dt
    if cost > me.energy:
        cost = me.energy
        me.cause = Cause.STARVATION
    me.energy -= cost
    me.burned += cost


@inlined
def _grow(model: Model, me: Creature) -> None:
    spare = me.energy - model.kinds[me.kind].body.growth_reserve * me.capacity
    if spare > 0:
        body = min(me.full_body, me.body + min(spare, me.full_body * model.dt / me.maturity))
        me.energy = max(0.0, me.energy - (body - me.body))
        me.body = body


@inlined
def _feel(model: Model, state: State, row: int) -> None:
    me, genome = state.creatures[row], state.genes[row]
    comfort = model.kinds[me.kind].comfort
    met = trait(comfort.met, genome)
    at_ease = not me.crowded
    for need in range(state.needs.shape[1]):
        law = model.needs[me.kind, need]
        if law.law == Law.LINEAR:
            level = max(0.0, state.needs[row, need] - trait(law.decay, genome) * model.dt)
        else:
            level = derived_level(model, state, me, law.law)
        state.needs[row, need] = level
        at_ease &= (level >= met) | (not law.bodily)
        if law.fatal and level <= 0:
            me.cause = FIRST_NEED_CAUSE + need
    change = trait(comfort.rise, genome) if at_ease else -trait(comfort.fall, genome)
    me.comfort = min(1.0, max(0.0, me.comfort + change * model.dt))
