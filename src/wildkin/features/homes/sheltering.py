"""Using a home: sleeping in it, running to it, being safe there, and digging one."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, ThingLayer
from wildkin.engine.options import option_slots
from wildkin.engine.params import trait
from wildkin.engine.state import Thing
from wildkin.engine.system import creatures, parallel, serial, thinkers
from wildkin.features.company.following import distance_to, is_desperate, is_fleeing
from wildkin.features.company.links import row_for
from wildkin.features.homes.tables import Model, Scratch, State
from wildkin.features.homes.tenancy import home_of, list_tenants, move_in
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import drop_plan, is_busy
from wildkin.sim.actions.reach import is_stranded
from wildkin.sim.actions.settings import Verb
from wildkin.sim.body.body import is_adult
from wildkin.sim.food.food import add_thing
from wildkin.sim.food.predation import is_hidden_from
from wildkin.sim.land.paths import is_clear
from wildkin.sim.mind.choice import best_option
from wildkin.sim.mind.offers import action_with, may_try, propose, wishes, withdraw

DIG, _STAY = Verb.DIG.value, Verb.STAY.value
MOST_DUG = 16  # in one tick; any more diggers finish in the next
_DOORWAY = 1.05  # of the reach of sheltering, with room for rounding


@parallel(thinkers)
def offer_home(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        if not model.kinds[me.kind].home.enabled or not me.deliberating or is_busy(model, me):
            continue
        shelter, place = model.shelters[me.kind], home_of(state, scratch, row)
        if place == NONE:
            withdraw(scratch, thinker, shelter)  # it may remember homes that are not its own
            dig = action_with(model, me, DIG)
            can_dig = dig != NONE and is_adult(model, state, me) and _is_on_land(model, state, row)
            if can_dig and wishes(model, state, row, dig) and may_try(model, state, row, dig, NONE):
                propose(model, state, scratch, thinker, dig, me.x, me.y)
            continue
        home = state.things[place]
        wish = wishes(model, state, row, shelter) or _would_stay(
            model, state, scratch, thinker, shelter
        )
        if wish and may_try(model, state, row, shelter, home.id):
            slot = propose(model, state, scratch, thinker, shelter, home.x, home.y)
            scratch.options[slot].target = place
            scratch.options[slot].target_id = home.id


@inlined
def _is_on_land(model: Model, state: State, row: int) -> bool:
    me = state.creatures[row]
    return bool(model.terrains[state.terrain[int(me.y), int(me.x)]].walkable)


@inlined
def _would_stay(model: Model, state: State, scratch: Scratch, thinker: int, shelter: int) -> bool:
    """Whether it might rest where it is for the same need, as it does outside its hours."""
    actions = model.actions[state.creatures[scratch.thinkers[thinker]].kind]
    for slot in option_slots(scratch, thinker):
        option = scratch.options[slot]
        if (
            actions[option.action].verb == _STAY
            and actions[option.action].need == actions[shelter].need
        ):
            return True
    return False


@parallel(thinkers)
def bolt(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after steering, which has sent all that flee straight away from the danger."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, tenant = state.creatures[row], state.tenants[row, 0]
        if tenant.home == NONE or not is_fleeing(model, me):
            continue
        home = state.things[home_of(state, scratch, row)]
        tenant.bolting = _is_refuge(model, state, scratch, thinker, home)
        if tenant.bolting:
            me.goal_x, me.goal_y, me.detouring = home.x, home.y, False
            if not tenant.inside:
                me.heading = maths.atan2(home.y - me.y, home.x - me.x)


@inlined
def is_driven_out(model: Model, state: State, row: int) -> bool:
    """Return whether hunger or thirst has ended its hiding, for the rest of this flight."""
    wait = trait(model.kinds[state.creatures[row].kind].home.wait, state.genes[row])
    return state.tenants[row, 0].hidden_for >= wait and is_desperate(model, state, row)


@inlined
def _is_refuge(model: Model, state: State, scratch: Scratch, thinker: int, home: Thing) -> bool:
    """Whether it would be safe at home, could get there first, and can afford to wait there."""
    row = int(scratch.thinkers[thinker])
    me = state.creatures[row]
    flight = best_option(scratch, thinker)  # one that flees chooses anew at every thought
    distance = distance_to(me, home.x, home.y)
    if is_driven_out(model, state, row) or is_stranded(model, state, me):
        return False
    if flight.action != me.action:
        return state.tenants[row, 0].inside
    hunter = NONE if flight.actor != NO_ACTOR else row_for(state, scratch, flight.target_id)
    if hunter != NONE and state.creatures[hunter].bulk <= state.company[row, 0].entrance:
        return False
    if state.tenants[row, 0].inside:
        return True
    if distance > trait(model.kinds[me.kind].home.dash, state.genes[row]):
        return False
    bearing = maths.atan2(flight.y - me.y, flight.x - me.x)
    dx = me.x + flight.distance * maths.cos(bearing) - home.x
    dy = me.y + flight.distance * maths.sin(bearing) - home.y
    is_nearer = distance * distance < dx * dx + dy * dy
    return is_nearer and is_clear(model, state, me.gait, me, home.x, home.y)


@serial
def come_and_go(model: Model, state: State, scratch: Scratch) -> None:
    """Comes after moving, so that one that has just got in is safe from this tick's attacks."""
    for row in scratch.turns[: list_tenants(state, scratch)]:
        me, tenant = state.creatures[row], state.tenants[row, 0]
        if is_fleeing(model, me):
            tenant.hidden_for += tenant.inside * model.dt
        else:
            tenant.bolting, tenant.hidden_for = False, 0.0
        tenant.inside = state.company[row, 0].hidden = _is_inside(model, state, scratch, row)
    dug = 0
    for row in range(state.counters[0].creatures):
        me = state.creatures[row]
        action = model.actions[me.kind, max(0, me.action)]  # so that the rare tests come first
        if action.attacks:
            if me.target != NONE and is_hidden_from(state, me.target, me):
                drop_plan(me)
        elif action.verb == DIG and me.finished and state.tenants[row, 0].home == NONE:
            if dug < MOST_DUG:
                dug += _dig(model, state, scratch, row)
            else:
                me.progress = trait(action.duration, state.genes[row])


@inlined
def _is_inside(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """It is in while it shelters or hides at its home, and until it chooses something else."""
    me, tenant, place = state.creatures[row], state.tenants[row, 0], home_of(state, scratch, row)
    home = state.things[place]
    shelter = model.things[home.type_id].offers
    if (
        me.held
        or distance_to(me, home.x, home.y) > _DOORWAY * model.actions[me.kind, shelter].reach
    ):
        return False
    if me.action == NONE:
        return tenant.inside and not me.controlled
    return tenant.bolting or (me.action == shelter and me.target == place)


@inlined
def _dig(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """Make the first object that its kind can live in, and move in."""
    me = state.creatures[row]
    drop_plan(me)
    if not (model.kinds[me.kind].home.enabled and _is_on_land(model, state, row)):
        return False
    shelter = model.shelters[me.kind]
    for type_id, params in enumerate(model.things):
        if params.layer == ThingLayer.OBJECTS and params.offers == shelter:
            add_thing(model, state, type_id, 0.0, me.x, me.y)
            move_in(state, scratch, row, state.counters[0].things - 1)
            return True
    return False


@parallel(creatures)
def keep_warm(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes just before metabolism, and advances what that will burn against the cold."""
    for row in range(start, stop):
        if not state.tenants[row, 0].inside:
            continue
        me = state.creatures[row]
        if me.cause != Cause.ALIVE:
            continue
        cold = state.counters[0].cold + model.terrains[state.terrain[int(me.y), int(me.x)]].cold
        effort = 1.0 if me.action == NONE else model.actions[me.kind, me.action].effort
        share = trait(model.kinds[me.kind].home.warmth, state.genes[row])
        spared = share * cold / me.warmth * me.upkeep * effort * model.dt
        me.energy += spared
        me.burned -= spared
