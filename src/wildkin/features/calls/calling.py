"""Calls: making one, hearing it, and the option that it gives a listener."""

import math

from wildkin.engine.codes import GUILDS, NO_ACTOR, NONE, THREATS, EventType, Source, Stream
from wildkin.engine.events import emit
from wildkin.engine.options import add_slot, option_slots
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, Option
from wildkin.engine.system import parallel, serial, thinkers
from wildkin.features.calls.tables import CALLS, Call, CallState, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import gather, scan
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.actions.plan import ON_THE_SPOT, has_given_up, is_busy
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import is_able
from wildkin.sim.body.body import alertness_of, can_mate, is_asleep, sight_of
from wildkin.sim.food.predation import can_hunt, fear, sort_of
from wildkin.sim.heredity.outlook import may_breed
from wildkin.sim.heredity.sexes import courts, is_courted
from wildkin.sim.land.paths import is_clear
from wildkin.sim.mind.choice import best_option
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.senses import startle

_AUDIENCE = 96  # a call reaches about this many of each guild, of those that it means something to


@serial
def call(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as a caller writes to its listeners."""
    tick = state.counters[0].tick
    for thinker, row in enumerate(scratch.thinkers[: scratch.counts[0].thinkers]):
        me = state.creatures[row]
        params = model.kinds[me.kind].calls
        sort = _urge(model, state, row) if params.enabled else NONE
        if sort == NONE:
            continue
        voice, cost = state.voices[row, sort], params.cost * me.bulk
        if (voice.calls and tick - voice.said < _interval(model, me)) or me.energy < cost:
            continue
        readiness = trait((params.alarm, params.food, params.mating)[sort], state.genes[row])
        if _whim(model, me, tick, sort) >= readiness:
            continue
        voice.said = tick
        voice.calls += 1
        event = emit(state, scratch.buffer, EventType.CALLED.value, me, sort)
        if sort != Call.MATING:
            event.actor = me.actor
        me.energy -= cost
        me.burned += cost
        threat, spot = NONE, (0.0, 0.0)
        if sort == Call.ALARM:  # one that flees chooses anew at every thought, so it has options
            flight = best_option(scratch, thinker)
            threat, spot = _threat_row(state, scratch, me, flight), _threat(state, me, flight)
        for layer in range(GUILDS):
            _broadcast(model, state, scratch, row, sort, layer, threat, spot)


@inlined
def _threat_row(state: State, scratch: Scratch, me: Creature, flight: Option) -> int:
    """The row of the nearest creature that one is running from, or NONE if that is an actor."""
    threat = NONE
    if flight.actor == NO_ACTOR:
        found = scratch.space.found
        around = scan(scratch.creature_grid, THREATS, me.x, me.y, flight.distance + 0.01, 0.0)
        for page in range(around.pages):
            for near in found[: gather(scratch.creature_grid, around, page, found)]:
                if state.creatures[near.row].id == flight.target_id:
                    threat = near.row
    return threat


@inlined
def _broadcast(
    model: Model,
    state: State,
    scratch: Scratch,
    row: int,
    sort: int,
    layer: int,
    threat: int,
    spot: tuple[float, float],
) -> None:
    me = state.creatures[row]
    carry = trait(model.kinds[me.kind].calls.range, state.genes[row])
    draw = _whim(model, me, state.counters[0].tick, 2 * CALLS)
    found = scratch.space.found
    audience, around = 0, scan(scratch.creature_grid, layer, me.x, me.y, carry, draw)
    for page in range(around.pages):
        for near in found[: gather(scratch.creature_grid, around, page, found)]:
            other = state.creatures[near.row]
            hears = near.row != row and near.distance <= carry * alertness_of(model, other)
            warned = hears and sort == Call.ALARM and _is_warned(model, state, near.row, threat)
            if hears and _understands(model, other, me, sort, warned):
                audience += 1
                _hear(model, state, near.row, row, sort, warned, spot)
        if audience >= _AUDIENCE:
            break


@inlined
def _urge(model: Model, state: State, row: int) -> int:
    """The Call that it has cause to make, or NONE. It raises no alarm on hearsay."""
    me = state.creatures[row]
    if me.action == NONE or is_asleep(model, me):
        return NONE
    action, mating = model.actions[me.kind, me.action], model.kinds[me.kind].mating
    if action.escapes:
        best = state.considered[row, 0]
        sees = best.action == me.action and best.source == Source.SENSED
        return Call.ALARM.value if sees else NONE
    if action.target == Target.FOOD and me.arrived:
        return Call.FOOD.value
    has_target = me.target != NONE or (me.actor != NO_ACTOR and not action.moves)
    if mating == NONE or has_target or not (can_mate(model, state, me) and may_breed(state, me)):
        return NONE
    keen = is_prompted(model, me.kind, mating, state.genes[row], state.needs[row], me.active_need)
    return Call.MATING.value if keen and is_courted(model, me) else NONE


@inlined
def _interval(model: Model, me: Creature) -> int:
    return max(1, round(model.kinds[me.kind].calls.interval / model.dt))


@inlined
def _whim(model: Model, me: Creature, tick: int, draw: int) -> float:
    """It holds for an interval. Drawn at every thought, any chance would be a near certainty."""
    return uniform(key_of(model.seed, tick // _interval(model, me), me.id, Stream.CALL.value), draw)


@inlined
def _flees_alarms(model: Model, me: Creature) -> bool:
    """One that hunts doesn't, though it has enemies too, as most alarms are about itself."""
    return model.sorts[sort_of(me)].is_wary and not can_hunt(model, me)


@inlined
def _is_warned(model: Model, state: State, row: int, threat: int) -> bool:
    """Even one that hunts flees an alarm about a creature that its `fears` names."""
    me = state.creatures[row]
    if _flees_alarms(model, me):
        return True
    if threat == NONE:
        return False
    is_named = model.relations[sort_of(me), sort_of(state.creatures[threat])].is_fear_given
    return is_named and threat != row and fear(model, state, row, threat) > 0


@inlined
def _overhears(model: Model, me: Creature, caller: Creature) -> bool:
    """To a hunter, any call by prey says where prey is."""
    is_prey = model.relations[sort_of(me), sort_of(caller)].may_eat
    return is_prey and not _flees_alarms(model, me)


@inlined
def _understands(model: Model, me: Creature, caller: Creature, sort: int, warned: bool) -> bool:
    """A hunter ignores another's alarm: it would take the spot for prey's."""
    meant = warned if sort == Call.ALARM else me.kind == caller.kind
    meant = meant and (sort != Call.MATING or courts(model, me))
    return model.kinds[me.kind].calls.enabled and (meant or _overhears(model, me, caller))


@inlined
def _hear(
    model: Model,
    state: State,
    row: int,
    caller_row: int,
    sort: int,
    warned: bool,
    spot: tuple[float, float],
) -> None:
    """A hunter keeps what it overhears where prey keep alarms. `spot` is what an alarm warns of."""
    me, caller, tick = state.creatures[row], state.creatures[caller_row], state.counters[0].tick
    params, overheard = model.kinds[me.kind].calls, not warned and _overhears(model, me, caller)
    slot = Call.ALARM.value if overheard else sort
    chance = (params.heeds_alarm, params.heeds_food, params.heeds_mating)[sort]
    heed = trait(params.eavesdrops if overheard else chance, state.genes[row])
    if _whim(model, me, tick, CALLS + slot) >= heed:
        return
    x, y = float(caller.x), float(caller.y)
    if warned:
        x, y = spot
    voice = state.voices[row, slot]
    nearer = (x - me.x) ** 2 + (y - me.y) ** 2 < _distance(voice, me) ** 2
    # To one that both hunts and flees, danger comes before prey.
    is_rival = voice.warned == warned or _flees_alarms(model, me)
    takes_over = nearer or voice.caller == caller.id if is_rival else warned
    if takes_over or voice.heeded_until <= tick:
        voice.x, voice.y, voice.caller, voice.warned = x, y, caller.id, warned
        voice.diet = model.actions[caller.kind, caller.action].diet
        lasts = params.alarm_lasts if warned else params.lure_lasts
        voice.heeded_until = tick + 1 + round(lasts / model.dt)
        if warned and _distance(voice, me) < trait(params.berth, state.genes[row]):
            me.next_think = min(me.next_think, tick + 1)


@inlined
def _threat(state: State, me: Creature, flight: Option) -> tuple[float, float]:
    """The spot on the map that one is running from: as far off as the nearest hunter."""
    bearing = maths.atan2(flight.y - me.y, flight.x - me.x)
    height, width = state.terrain.shape
    return (
        min(max(0.5, me.x + flight.distance * maths.cos(bearing)), width - 0.5),
        min(max(0.5, me.y + flight.distance * maths.sin(bearing)), height - 0.5),
    )


@inlined
def _distance(voice: CallState, me: Creature) -> float:
    return math.sqrt((voice.x - me.x) ** 2 + (voice.y - me.y) ** 2)


@parallel(thinkers)
def answer(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after sensing, as its own eyes count for more, and before it racks its memory."""
    tick = state.counters[0].tick
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        for sort, voice in enumerate(state.voices[row]):
            if voice.heeded_until <= tick:
                continue
            for code in range(model.actions.shape[1]):
                suits = _suits(model, state, me, code, sort, voice)
                if not suits or _has_option(scratch, thinker, code):
                    continue
                if not _moves(model, state, row, code, voice):
                    continue
                option = scratch.options[add_slot(scratch, thinker)]
                fill(option, code, voice.x, voice.y, _distance(voice, me), 0.0)
                option.source, option.sureness = Source.CALLED, 1.0
                if not me.deliberating:
                    startle(state, row)
                me.offered |= 1 << code


@inlined
def _suits(
    model: Model, state: State, me: Creature, code: int, sort: int, voice: CallState
) -> bool:
    """Whether an action is an answer to a call, and one that it could make."""
    action = model.actions[me.kind, code]
    if sort == Call.ALARM:
        fits = action.escapes if voice.warned or _flees_alarms(model, me) else action.attacks
    elif sort == Call.FOOD:
        fits = action.target == Target.FOOD and action.diet == voice.diet
    else:
        fits = action.breeds
    return fits and is_able(model, state, me, code)


@inlined
def _has_option(scratch: Scratch, thinker: int, code: int) -> bool:
    found = False
    for slot in option_slots(scratch, thinker):
        found |= scratch.options[slot].action == code
    return found


@inlined
def _moves(model: Model, state: State, row: int, code: int, voice: CallState) -> bool:
    """Whether the call still bears on it. One that has come close enough to see is done with it."""
    me, genome = state.creatures[row], state.genes[row]
    action, distance = model.actions[me.kind, code], _distance(voice, me)
    if has_given_up(me, code, state.counters[0].tick):
        return False
    if not is_prompted(model, me.kind, code, genome, state.needs[row], me.active_need):
        return False
    if action.escapes:
        return distance < trait(model.kinds[me.kind].calls.berth, genome)
    radius = min(trait(action.range, genome), sight_of(model, state, me, genome))
    if distance <= max(2 * ON_THE_SPOT, radius / 2):
        voice.heeded_until = 0
        return False
    return not is_busy(model, me) and is_clear(model, state, me.gait, me, voice.x, voice.y)
