"""The rules of a host's commands that hurt and frighten creatures."""

from wildkin.engine.codes import NO_ACTOR, NONE, EventType, Source
from wildkin.engine.events import emit
from wildkin.engine.orders import DONE, GO_ON, Order, rule
from wildkin.engine.params import Model, greatest, trait
from wildkin.features.actors.placing import UNKNOWN_ACTOR, actor_named, name_at
from wildkin.features.actors.tables import Scratch, State
from wildkin.features.wounds import health
from wildkin.features.wounds.commands import Hurt, MakeNoise
from wildkin.runtime.backend import inlined
from wildkin.sim.body.body import is_egg
from wildkin.sim.body.owners import owner_of
from wildkin.sim.directory import creatures_in, square
from wildkin.sim.land.places import circle

_ATTACKER, _MAKER = name_at(Hurt, "by"), name_at(MakeNoise, "by")
_USUAL_RADIUS, _RADIUS_LIMITS = MakeNoise.usual_radius, MakeNoise.radius_limits


@rule(Hurt)
def hurt(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """The later steps bury it, if it dies."""
    row, attacker = scratch.outcome[0].creature, actor_named(state, scratch, _ATTACKER)
    if attacker == NONE:
        return UNKNOWN_ACTOR
    scratch.is_harmless[attacker] = False
    return DONE if health.hurt(model, state, scratch, row, attacker, order.amount) else GO_ON


@rule(MakeNoise)
def make_noise(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """One that is in a fight stays in it, and the maker's own are used to it."""
    refused, x, y, radius = circle(model, state, order, _USUAL_RADIUS, _RADIUS_LIMITS)
    maker = actor_named(state, scratch, _MAKER)
    if refused or maker == NONE:
        return refused or UNKNOWN_ACTOR
    x, y = min(x, model.last_x), min(y, model.last_y)
    for row in creatures_in(state, scratch, square(x, y, radius * _best_hearing(model)))[0]:
        me = state.creatures[row]
        earshot = radius * trait(model.kinds[me.kind].body.hearing, state.genes[row])
        if (me.x - x) ** 2 + (me.y - y) ** 2 >= earshot * earshot:
            continue
        if me.held or me.controlled or is_egg(state, me) or health.foe_of(state, row) != NO_ACTOR:
            continue
        if maker != NO_ACTOR and owner_of(state, row) == maker:
            continue
        health.wake(model, state, row)
        health.scare(model, state, row, Source.NOISE.value, x, y)
        emit(state, scratch.buffer, EventType.STARTLED.value, me, NONE).actor = maker
    return GO_ON


@inlined
def _best_hearing(model: Model) -> float:
    best = 0.0
    for kind in range(len(model.kinds)):
        best = max(best, greatest(model, kind, model.kinds[kind].body.hearing))
    return best
