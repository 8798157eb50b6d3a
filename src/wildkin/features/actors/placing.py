"""The rules of the commands that place, move and remove the host's actors."""

import math

import numpy as np

from wildkin.engine.codes import GUILDS, NO_ACTOR, NONE, Diet, Role
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, order_type, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.state import BY_SIGHT, MAX_ACTOR_ROWS, MAX_ACTORS, Actor
from wildkin.features.actors.commands import PlaceActor, RemoveActor
from wildkin.features.actors.tables import NAME_AT, NAME_BYTES, Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.raw import byte_of
from wildkin.runtime.errors import suggest
from wildkin.scenario.commands import BaseCommand
from wildkin.scenario.fields import FAR
from wildkin.sim.followers import aim_at_actor, redirect
from wildkin.sim.land.places import point, radius_in_tiles


def name_at(command: type[BaseCommand], field: str) -> int:
    """Return the byte of an order at which a name begins."""
    return int(dict(order_type(command).fields or {})[field][1])


def _unknown(command: BaseCommand, engine: Engine) -> str:
    name = vars(command)["name" if isinstance(command, RemoveActor) else "by"]
    known = [it.decode() for it in engine.actors["name"][engine.actors["present"]].tolist()]
    advice = suggest(name, known) if known else "Add one with PlaceActor."
    return f"There is no actor named {name!r}. {advice}"


UNKNOWN_ACTOR = refusal("There is no actor of that name.", _unknown)
NAMELESS = refusal("An actor needs a name.")
TOO_MANY = refusal(f"A world has at most {MAX_ACTORS:,} actors. Remove one first.")
_PLACED, _REMOVED = name_at(PlaceActor, "name"), name_at(RemoveActor, "name")


@inlined
def actor_named(state: State, scratch: Scratch, at: int) -> int:
    """Return the number of the actor that an order names, NO_ACTOR for no name, or else NONE."""
    if not scratch.order.view(np.uint8)[at]:
        return NO_ACTOR
    row = _row_named(state, scratch, at)
    return row + 1 if row != NONE and state.actors[row].present else NONE


@inlined
def _row_named(state: State, scratch: Scratch, at: int) -> int:
    """The search goes on from the last, as a host moves its actors in one order in each frame."""
    name, actors = scratch.order.view(np.uint8)[at:], state.counters[0].actors
    for step in range(actors):
        row = (int(scratch.last_named[0]) + step) % actors
        for place in range(NAME_BYTES):
            if byte_of(state.actors, row, NAME_AT + place) != name[place]:
                break
            if name[place] == 0 or place + 1 == NAME_BYTES:
                scratch.last_named[0] = row
                return row
    return NONE


@rule(PlaceActor)
def place(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused, x, y = point(model, state, order.x, order.y)
    bad_radius, radius = radius_in_tiles(model, order.radius, (0.0, float(FAR)))
    if refused or (bad_radius and not math.isnan(order.radius)):
        return refused or bad_radius
    if not scratch.order.view(np.uint8)[_PLACED]:
        return NAMELESS
    row = _row_named(state, scratch, _PLACED)
    if row == NONE or not state.actors[row].present:
        if _present(state) >= MAX_ACTORS:
            return TOO_MANY
        if row == NONE:
            row = _new_row(state, scratch)
            state.actors[row].name, state.actors[row].since = order.name, state.counters[0].tick
        _admit(state.actors[row])
        scratch.is_harmless[row + 1] = True
    actor = state.actors[row]
    actor.x, actor.y = x, y
    if not math.isnan(order.radius):
        actor.radius = radius
    has_changed = _set_roles(actor, order)
    if order.diet != NONE and order.diet != actor.diet:
        actor.diet, has_changed = order.diet, True
    if has_changed:
        redirect(model, state, scratch, aim_at_actor(state, row + 1), NONE)
    return GO_ON


@inlined
def _present(state: State) -> int:
    count = 0
    for actor in state.actors[: state.counters[0].actors]:
        count += actor.present
    return count


@inlined
def _admit(actor: Actor) -> None:
    actor.present, actor.radius, actor.diet, actor.eaten = True, BY_SIGHT, Diet.PLANTS, 0.0
    for kind in range(len(actor.roles)):
        for guild in range(GUILDS):
            actor.roles[kind, guild] = Role.THREAT.value


@inlined
def _new_row(state: State, scratch: Scratch) -> int:
    """Add a row or, if there is no room, take that of the actor that has been gone longest.

    An owner's row is taken last, and its creatures then go wild.
    """
    counters, is_tamer = state.counters[0], scratch.is_tamer
    if counters.actors < MAX_ACTOR_ROWS:
        counters.actors += 1
        return counters.actors - 1
    bonded = counters.creatures * state.bonds.shape[1]
    is_tamer[:] = False
    for row in range(bonded):
        is_tamer[state.bonds[row, 0].tamer] = True
    best, least = 0, (2, 0)
    for row in range(counters.actors):
        claim = int(is_tamer[row + 1]), int(state.actors[row].removed)
        if not state.actors[row].present and claim < least:
            best, least = row, claim
    for thing in state.things[: counters.things]:
        if thing.killer_actor == best + 1:
            thing.killer_actor = NO_ACTOR
    for row in range(bonded):
        bond = state.bonds[row, 0]
        if bond.tamer == best + 1:
            bond.tamer, bond.tameness, bond.staying, bond.x, bond.y = NO_ACTOR, 0.0, False, 0.0, 0.0
    return best


@inlined
def _set_roles(actor: Actor, order: Order) -> bool:
    """Return whether any has changed. A kind is an exception to its guild.

    If any role is given, a guild that has none ignores the actor.
    """
    is_given = has_changed = False
    for role in order.role:
        is_given |= role != NONE
    for kind in range(len(actor.roles) * is_given):  # with those that Configure may add
        for guild in range(GUILDS):
            own = order.role[GUILDS + kind]
            role = max(order.role[guild], Role.IGNORED.value) if own == NONE else own
            has_changed |= actor.roles[kind, guild] != role
            actor.roles[kind, guild] = role
    return has_changed


@rule(RemoveActor)
def remove(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    counters, number = state.counters[0], actor_named(state, scratch, _REMOVED)
    if number <= NO_ACTOR:
        return UNKNOWN_ACTOR
    actor = state.actors[number - 1]
    actor.present, actor.removed = False, counters.tick
    if not scratch.is_harmless[number]:
        for row in range(counters.creatures * state.wounds.shape[1]):
            if state.wounds[row, 0].attacker == number:
                state.wounds[row, 0].attacker = NO_ACTOR
    redirect(model, state, scratch, aim_at_actor(state, number), NONE)
    return GO_ON
