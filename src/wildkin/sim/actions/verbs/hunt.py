"""Chase prey, and try to kill it."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, EventType, Guild, Stream
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.actions.plan import give_up
from wildkin.sim.body.body import can_hunt, grown_share
from wildkin.sim.mind.search import Search, nearness


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_hunt(model, me)


@inlined
def weigh(
    model: Model, state: State, search: Search, row: int, distance: float
) -> tuple[bool, float]:
    """Cover, and a coat of the ground's colour, shorten the range from which prey is seen."""
    prey = state.creatures[row]
    hunt = model.actions[state.creatures[search.row].kind, search.action]
    ground = model.terrains[state.terrain[int(prey.y), int(prey.x)]]
    contrast = 0.0
    for channel in range(3):
        contrast += abs(prey.coat[channel] - ground.colour[channel]) / 3
    visibility = float((1 - ground.cover) * (1 - hunt.camouflage * (1 - contrast)))
    is_seen = distance <= search.radius * visibility
    return prey.guild != Guild.HUNTER and is_seen, nearness(search, distance)


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """An attack on an actor is only reported: the host decides what comes of it."""
    me = state.creatures[row]
    if me.actor != NO_ACTOR:
        emit(state, scratch.buffer, EventType.ATTACKED.value, me, NONE).actor = me.actor
        give_up(model, state, me)
        return False
    prey = state.creatures[me.target]
    if prey.cause != Cause.ALIVE:
        return False
    emit(state, scratch.buffer, EventType.ATTACKED.value, me, prey.id)
    might = me.bulk * grown_share(me)
    toughness = trait(model.kinds[prey.kind].body.toughness, state.genes[me.target])
    resistance = toughness * prey.bulk * grown_share(prey)
    key = key_of(model.seed, state.counters[0].tick, me.id, Stream.ATTACK.value)
    if uniform(key, 0) * (might + resistance) > might:
        give_up(model, state, me)
        return False
    prey.cause = Cause.HUNTED
    return True
