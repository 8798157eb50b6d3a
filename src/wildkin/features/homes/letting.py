"""Giving a creature a home from outside."""

from collections.abc import Iterable

from wildkin.engine.codes import NONE
from wildkin.engine.directory import thing_row
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.features.company.following import distance_to
from wildkin.features.homes.commands import MoveIn
from wildkin.features.homes.tables import Model, State
from wildkin.features.homes.tenancy import move_out, suits
from wildkin.runtime.backend import inlined
from wildkin.sim.directory import creatures_in, square

HOMELESS = refusal(
    "That creature's kind has no homes.",
    "Creature {id} can't have a home. Set kinds.{its_kind}.home.enabled.",
)
NOT_A_HOME = refusal(
    "That is not a home for its kind.",
    "{home} is not a home for {its_kind}. world.objects() lists the objects.",
)
TOO_FAR = refusal(
    "That creature is too far from that home.",
    "Creature {id} is more than home.range from it. Move it nearer.",
)
TAKEN = refusal("Another kind has that home.", "Home {home} is taken by {its_kind}.")
FULL = refusal("That home is full.", "Home {home} is full. Choose another, or raise home.room.")


@rule(MoveIn)
def move_in(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Refuse a home that it could not have moved into by itself."""
    row, place = scratch.outcome[0].creature, thing_row(state, scratch.directory, order.home)
    me = state.creatures[row]
    params = model.kinds[me.kind].home
    if not params.enabled:
        return HOMELESS
    if place == NONE or state.things[place].held or not suits(model, me, state.things[place]):
        return NOT_A_HOME
    home, tenant = state.things[place], state.tenants[row, 0]
    if tenant.home == home.id:
        return GO_ON
    household, far = state.households[place, 0], trait(params.range, state.genes[row])
    if distance_to(me, home.x, home.y) > far:
        return TOO_FAR
    near = creatures_in(state, scratch, square(home.x, home.y, far))[0]
    owner, others = _tenants_among(state, near, home.id)
    if others < household.tenants:  # one has gone since they were counted, or is only far off
        owner, others = _tenants_among(state, range(state.counters[0].creatures), home.id)
    if others and state.creatures[owner].kind != me.kind:
        scratch.outcome[0].creature = owner
        return TAKEN
    if others and others >= round(trait(params.room, state.genes[owner])):
        return FULL
    move_out(tenant)
    tenant.home, tenant.since, tenant.owns = home.id, state.counters[0].tick, others == 0
    household.tenants = others + 1
    return GO_ON


@inlined
def _tenants_among(state: State, rows: Iterable[int], home: int) -> tuple[int, int]:
    """Return the row of the owner, or else of the first, and how many live in a home."""
    owner, count = NONE, 0
    for row in rows:
        if state.tenants[row, 0].home == home:
            count += 1
            if owner == NONE or state.tenants[row, 0].owns > state.tenants[owner, 0].owns:
                owner = row
    return owner, count
