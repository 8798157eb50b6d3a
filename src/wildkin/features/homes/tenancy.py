"""Who lives where: moving in, moving out, and passing a home on."""

import math

from wildkin.engine.codes import NONE, ThingLayer
from wildkin.engine.params import trait
from wildkin.engine.state import Creature, Thing
from wildkin.engine.system import serial
from wildkin.features.company.following import distance_to, is_fleeing, keep_to
from wildkin.features.company.links import row_for, thing_for
from wildkin.features.homes.tables import Model, Scratch, State, Tenant
from wildkin.runtime.backend import inlined
from wildkin.sim.body.body import sight_of
from wildkin.sim.food.food import is_object
from wildkin.sim.mind.offers import nearest_thing
from wildkin.sim.mind.senses import out_of_reach

_HAUNT = 0.25  # of home.range: how far from home it roams when it is content


@serial
def house(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as there is only so much room in a home."""
    for place in range(state.counters[0].things):
        thing = state.things[place]
        if is_object(model, thing) and not thing.held:
            state.households[place, 0].tenants = state.households[place, 0].owner = 0
    for row in scratch.turns[: list_tenants(state, scratch)]:
        _count_in(model, state, scratch, row)
    for row in scratch.thinkers[: scratch.counts[0].thinkers]:
        if model.kinds[state.creatures[row].kind].home.enabled:
            _look_for_home(model, state, scratch, row)
    for row in scratch.turns[: list_tenants(state, scratch)]:
        _settle_in(model, state, scratch, row)


@inlined
def list_tenants(state: State, scratch: Scratch) -> int:
    """List in `scratch.turns` those that have a home, and return how many they are."""
    rows, count = scratch.turns, 0
    for row in range(state.counters[0].creatures):
        rows[count] = row
        count += state.tenants[row, 0].home != NONE  # a branch would be hard to predict
    return count


@inlined
def home_of(state: State, scratch: Scratch, row: int) -> int:
    """Return the row of the thing that it lives in, or NONE. It must have been counted in."""
    return NONE if state.tenants[row, 0].home == NONE else int(scratch.homes[row])


@inlined
def suits(model: Model, me: Creature, thing: Thing) -> bool:
    """Return whether an object is a home for its kind."""
    params = model.things[thing.type_id]
    return params.layer == ThingLayer.OBJECTS and params.offers == model.shelters[me.kind]


@inlined
def move_out(tenant: Tenant) -> None:
    tenant.home, tenant.since, tenant.hidden_for = NONE, 0, 0.0
    tenant.owns = tenant.bolting = tenant.inside = False


@inlined
def _will_do(model: Model, state: State, row: int, home: Thing) -> bool:
    """Whether it suits the creature, is near enough, and was not lately out of its reach."""
    me = state.creatures[row]
    limit = trait(model.kinds[me.kind].home.range, state.genes[row])
    if distance_to(me, home.x, home.y) > limit or not suits(model, me, home):
        return False
    return out_of_reach(model, state, row, model.things[home.type_id].offers) != home.id


@inlined
def _count_in(model: Model, state: State, scratch: Scratch, row: int) -> None:
    tenant = state.tenants[row, 0]
    scratch.homes[row] = place = thing_for(state, scratch, tenant.home)
    is_gone = place == NONE or state.things[place].held
    if is_gone or not _will_do(model, state, row, state.things[place]):
        move_out(tenant)
        return
    household = state.households[place, 0]
    if not household.tenants or _came_first(state, row, household.owner):
        household.owner = row
    household.tenants += 1


@inlined
def _came_first(state: State, row: int, other_row: int) -> bool:
    mine, theirs = state.tenants[row, 0], state.tenants[other_row, 0]
    if mine.owns != theirs.owns:
        return mine.owns
    if mine.since != theirs.since:
        return mine.since < theirs.since
    return state.creatures[row].id < state.creatures[other_row].id


@inlined
def _is_vacant(model: Model, state: State, row: int, shelter: int, place: int) -> bool:
    """Whether it could move in: the home is empty, or one of its kind owns it and has room."""
    household = state.households[place, 0]
    if household.tenants:
        kind = state.creatures[household.owner].kind
        room = round(trait(model.kinds[kind].home.room, state.genes[household.owner]))
        if kind != state.creatures[row].kind or household.tenants >= room:
            return False
    return _will_do(model, state, row, state.things[place])


@inlined
def _look_for_home(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """The homeless take a parent's home if they can, and otherwise the nearest that they see.
    One that is in danger far from its home takes any that it can run to."""
    me, own = state.creatures[row], home_of(state, scratch, row)
    best, radius = NONE, math.inf
    if own != NONE:
        dash = trait(model.kinds[me.kind].home.dash, state.genes[row])
        if (
            not is_fleeing(model, me)
            or distance_to(me, state.things[own].x, state.things[own].y) <= dash
        ):
            return
        radius = dash
    else:
        parent = row_for(state, scratch, state.ancestry[row].parent_a)
        best = NONE if parent == NONE else home_of(state, scratch, parent)
    shelter = model.shelters[me.kind]
    if best == NONE or not _is_vacant(model, state, row, shelter, best):
        radius = min(radius, sight_of(model, state, me, state.genes[row]))
        best = nearest_thing(model, state, scratch, row, shelter, radius, _is_vacant, False)
    if best != NONE and best != own:
        move_in(state, scratch, row, best)


@inlined
def move_in(state: State, scratch: Scratch, row: int, place: int) -> None:
    tenant, household = state.tenants[row, 0], state.households[place, 0]
    tenant.home, tenant.since = state.things[place].id, state.counters[0].tick
    scratch.homes[row] = place
    tenant.owns, tenant.inside = household.tenants == 0, False
    if tenant.owns:
        household.owner = row
    household.tenants += 1


@inlined
def _settle_in(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Tell the core where it roams, and what can get at it."""
    tenant, company, place = state.tenants[row, 0], state.company[row, 0], scratch.homes[row]
    home, owner = state.things[place], state.households[place, 0].owner
    params = model.kinds[state.creatures[row].kind].home
    tenant.owns, company.hidden = owner == row, tenant.inside
    company.entrance = trait(params.entrance, state.genes[owner])
    keep_to(company, home.x, home.y, _HAUNT * trait(params.range, state.genes[row]))
