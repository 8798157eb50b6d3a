"""Placing, moving and removing the host's actors."""

from typing import Any

import numpy as np

from wildkin.engine.codes import GUILDS, NO_ACTOR, Diet, Guild, Role, labels
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.state import BY_SIGHT, MAX_ACTOR_ROWS, MAX_ACTORS, in_use
from wildkin.features.wounds.tables import State
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.tables import Array
from wildkin.scenario import units
from wildkin.scenario.fields import FAR
from wildkin.scenario.schema import MAX_ROWS
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.land.places import spot

_GUILDS, _ROLES, _DIETS = labels(Guild), labels(Role), labels(Diet)


def place(
    engine: Engine,
    name: str,
    x: float,
    y: float,
    role: str | dict[str, Any] | None,
    radius: float | None,
    diet: str | None,
) -> None:
    """Add or move an actor. Lengths are in the host's units, and None leaves a setting alone."""
    x, y = spot(engine, x, y)
    roles = None if role is None else _roles(engine, role)
    if radius is not None:
        radius = units.length(engine.scenario.map, "radius", radius, (0, FAR))
    number = _present(engine, name) or _admit(engine, name)
    actor = engine.state.actors[number - 1]
    actor.x, actor.y = x, y
    if radius is not None:
        actor.radius = radius
    if roles is not None and roles.tobytes() != actor.roles.tobytes():
        actor.roles[:] = roles
        _end_plans(engine, number)
    if diet is not None and diet != _DIETS[actor.diet]:
        actor.diet = _DIETS.index(diet)
        _end_plans(engine, number)


def remove(engine: Engine, name: str) -> None:
    number = number_of(engine, name)
    actor, attackers = engine.state.actors[number - 1], State.of(engine).wounds["attacker"]
    actor.present, actor.removed = False, engine.counters.tick
    attackers[attackers == number] = NO_ACTOR
    _end_plans(engine, number)


def number_of(engine: Engine, name: str) -> int:
    if number := _present(engine, name):
        return number
    known = [each for each in engine.actor_numbers if _present(engine, each)]
    advice = suggest(name, known) if known else "Add one with PlaceActor."
    raise WildkinError(f"There is no actor named {name!r}. {advice}")


def _present(engine: Engine, name: str) -> int:
    number = engine.actor_numbers.get(name, NO_ACTOR)
    return number if number and engine.state.actors[number - 1].present else NO_ACTOR


def _admit(engine: Engine, name: str) -> int:
    """Give a newcomer its first settings, in the row that its name had before if there is one."""
    if np.count_nonzero(engine.state.actors["present"]) >= MAX_ACTORS:
        raise WildkinError(f"A world has at most {MAX_ACTORS:,} actors. Remove one first.")
    number = engine.actor_numbers.get(name) or _name_row(engine, name)
    actor = engine.state.actors[number - 1]
    actor.present, actor.radius, actor.diet, actor.eaten = True, BY_SIGHT, Diet.PLANTS, 0
    actor.roles[:] = Role.THREAT
    return number


def _name_row(engine: Engine, name: str) -> int:
    """Add a row or, if there is no room, take that of the actor that has been gone longest.

    An owner's row is taken last, and its creatures then go wild.
    """
    actors: Any = engine.actors
    if (row := len(actors)) < MAX_ACTOR_ROWS:
        engine.make_room(actors=1)
        engine.counters.actors += 1
        actors = engine.actors
    else:
        gone, bonds = np.flatnonzero(~actors["present"]), State.of(engine).bonds
        is_tamer = np.isin(gone + 1, bonds["tamer"])
        row = int(gone[np.lexsort((actors["removed"][gone], is_tamer))[0]])
        del engine.actor_numbers[actors[row].name.decode()]
        killers = engine.state.things["killer_actor"]
        killers[killers == row + 1] = NO_ACTOR
        bonds[bonds["tamer"] == row + 1] = 0
    actors[row].name, actors[row].since = name.encode(), engine.counters.tick
    engine.actor_numbers[name] = row + 1
    return row + 1


def _roles(engine: Engine, wanted: str | dict[str, Any]) -> Array:
    """The actor's role by [kind, guild], with rows for kinds that Configure may add.

    A name that is both a guild's and a kind's stands for the guild.
    """
    roles = np.zeros((MAX_ROWS["kinds"], GUILDS), np.int8)
    if isinstance(wanted, str):
        roles.fill(_ROLES.index(wanted))
        return roles
    known = (*_GUILDS, *engine.names.kinds)
    # Guilds come first, so that a kind is an exception to its guild.
    for code in sorted(code_of(name, known, "a guild or a kind") for name in wanted):
        where = np.s_[:, code] if code < GUILDS else np.s_[code - GUILDS]
        roles[where] = _ROLES.index(wanted[known[code]])
    return roles


def _end_plans(engine: Engine, number: int) -> None:
    creatures = in_use(engine.state).creatures
    for row in np.flatnonzero(creatures["actor"] == number).tolist():
        drop_plan(creatures[row])
