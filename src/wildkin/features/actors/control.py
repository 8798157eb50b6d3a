"""What a host does to one creature: hurts it, feeds it, or steers it."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause
from wildkin.engine.engine import Engine
from wildkin.engine.state import Creature
from wildkin.features.actors.health import health_of
from wildkin.features.actors.placing import number_of
from wildkin.features.hand.gifts import swallow
from wildkin.runtime.errors import WildkinError
from wildkin.scenario import commands
from wildkin.sim.actions.plan import drop_plan, give_up
from wildkin.sim.body.alteration import interrupt
from wildkin.sim.body.body import derive_levels, is_asleep, is_egg
from wildkin.sim.body.death import bury
from wildkin.sim.land.places import spot

_NO_HEALTH = 1e-4  # less is rounding: ten blows of 0.1 kill


def hurt(engine: Engine, command: commands.Hurt) -> None:
    model, state, tick = engine.model, engine.state, engine.counters.tick
    row = engine.row_of(command.id)
    attacker = NO_ACTOR if command.by is None else number_of(engine, command.by)
    me = state.creatures[row]
    left = health_of(model, state, me) - command.amount
    if left < _NO_HEALTH:
        me.cause, me.attacker = Cause.WOUNDS, attacker
        bury(engine)
        return
    me.wound, me.wounded = 1 - left, tick
    if is_asleep(model, me):
        give_up(model, state, me)
    if attacker != NO_ACTOR:
        me.attacker, me.next_think = attacker, 0
        me.frightened_until = tick + round(model.kinds[me.kind].mind.fright / model.dt)


def feed(engine: Engine, command: commands.Feed) -> None:
    row = engine.row_of(command.id)
    me = engine.state.creatures[row]
    energy = min(float(me.capacity), me.energy + command.energy)
    engine.counters.ledger.imported += energy - me.energy
    me.energy = energy
    derive_levels(engine.model, engine.state, row)


def take(engine: Engine, command: commands.TakeControl) -> None:
    row = engine.row_of(command.id)
    me = engine.state.creatures[row]
    if me.controlled:
        raise WildkinError(f"Creature {me.id} is already controlled. Steer it, or give it back.")
    if is_egg(engine.state, me):
        raise WildkinError(f"Creature {me.id} is an egg. Take control once it has hatched.")
    swallow(engine, row)
    me.controlled, me.willing = True, False
    interrupt(engine.model, engine.state, row, row + 1)


def steer(engine: Engine, command: commands.Steer) -> None:
    me = _controlled(engine, command.id)
    if me.held:
        raise WildkinError(f"Creature {me.id} is held, and can't walk. Drop it first.")
    x, y = spot(engine, command.x, command.y)
    drop_plan(me)
    me.goal_x, me.goal_y, me.pace = x, y, command.pace


def give_back(engine: Engine, command: commands.GiveBack) -> None:
    me = _controlled(engine, command.id)
    me.controlled, me.decided = False, NONE
    drop_plan(me)


def _controlled(engine: Engine, creature_id: int) -> Creature:
    me = engine.state.creatures[engine.row_of(creature_id)]
    if not me.controlled:
        raise WildkinError(f"Creature {me.id} is not controlled. Use TakeControl first.")
    return me
