"""Health, which blows take away. It follows from the last wound and the time since."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, EventType, Source
from wildkin.engine.events import emit
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import actor_id, give_up
from wildkin.sim.body.body import is_asleep
from wildkin.sim.body.owners import owner_of

_NO_HEALTH = 1e-4  # less is rounding: ten blows of 0.1 kill


@inlined
def health_of(model: Model, state: State, row: int) -> float:
    """From 0 to 1."""
    if not state.wounds.shape[1]:
        return 1.0
    last, body = state.wounds[row, 0], model.kinds[state.creatures[row].kind].body
    since = (state.counters[0].tick - last.wounded) * model.dt
    return min(1.0, 1.0 - float(last.wound) + since * trait(body.healing, state.genes[row]))


@inlined
def limp(model: Model, state: State, row: int) -> None:
    """Bring its speed into line with its health."""
    me = state.creatures[row]
    most = trait(model.kinds[me.kind].body.lameness, state.genes[row])
    me.lameness = most * (1 - health_of(model, state, row))


@inlined
def has_courage(model: Model, state: State, row: int) -> bool:
    """Return whether it would stand and fight, hurt as it is."""
    params = model.kinds[state.creatures[row].kind].fighting
    courage = trait(params.courage, state.genes[row])
    return params.enabled and 1 - health_of(model, state, row) < courage


@inlined
def wake(model: Model, state: State, row: int) -> None:
    """Make it think in the coming tick, and keep it from sleep for `mind.respite`."""
    me = state.creatures[row]
    if is_asleep(model, me):
        give_up(model, state, me)
    me.next_think = 0


@inlined
def scare(model: Model, state: State, row: int, source: int, x: float, y: float) -> None:
    """Make it flee from a place."""
    last, fright = state.wounds[row, 0], model.kinds[state.creatures[row].kind].mind.fright
    last.scare, last.scare_x, last.scare_y = source, x, y
    last.scared_until = state.counters[0].tick + round(fright / model.dt)


@inlined
def _wound(model: Model, state: State, row: int, amount: float) -> bool:
    """Take away some of its health, and return whether it survives."""
    left = health_of(model, state, row) - amount
    if left < _NO_HEALTH:
        return False
    last = state.wounds[row, 0]
    last.wound, last.wounded = 1 - left, state.counters[0].tick
    limp(model, state, row)
    wake(model, state, row)
    return True


@inlined
def strike(
    model: Model, state: State, scratch: Scratch, row: int, striker: int, amount: float, cause: int
) -> None:
    """One creature wounds another, which dies of `cause` if that takes all of its health."""
    me, other = state.creatures[row], state.creatures[striker]
    emit(state, scratch.buffer, EventType.HIT.value, me, other.id)
    if not _wound(model, state, row, amount):
        me.cause, scratch.killers[row] = cause, striker
    elif not has_courage(model, state, row):
        scare(model, state, row, Source.STRUCK.value, other.x, other.y)


@inlined
def hurt(
    model: Model, state: State, scratch: Scratch, row: int, attacker: int, amount: float
) -> bool:
    """The host wounds a creature, perhaps in an actor's name. Returns whether it survives."""
    me, last, tick = state.creatures[row], state.wounds[row, 0], state.counters[0].tick
    emit(state, scratch.buffer, EventType.HIT.value, me, NONE).actor = attacker
    if not _wound(model, state, row, amount):
        me.cause, scratch.killers[row] = Cause.WOUNDS, actor_id(attacker)
        return False
    if attacker != NO_ACTOR and attacker != owner_of(state, row):
        kind = model.kinds[me.kind]
        last.attacker, last.angry_until, last.frightened_until = attacker, 0, 0
        if has_courage(model, state, row):
            temper = trait(kind.fighting.temper, state.genes[row])
            last.angry_until, last.scared_until = tick + round(temper / model.dt), 0
        else:
            last.frightened_until = tick + round(kind.mind.fright / model.dt)
    return True


@inlined
def dreaded_actor(state: State, row: int) -> int:
    """Return the number of the actor that hurt it, for as long as it is frightened."""
    if state.wounds.shape[1] and state.counters[0].tick < state.wounds[row, 0].frightened_until:
        return state.wounds[row, 0].attacker
    return NO_ACTOR


@inlined
def foe_of(state: State, row: int) -> int:
    """Return the number of the actor that hurt it, for as long as it is angry."""
    if state.wounds.shape[1] and state.counters[0].tick < state.wounds[row, 0].angry_until:
        return state.wounds[row, 0].attacker
    return NO_ACTOR
