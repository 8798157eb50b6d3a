"""Wander with the flock, and keep to its company: an actor, a leader or a home."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, Sighting, gather, scan
from wildkin.runtime.rng import Key, between, uniform
from wildkin.runtime.tables import Table
from wildkin.sim.actions.plan import actor_of
from wildkin.sim.body.body import sight_of, top_speed

_RING = 1.5  # in spacings: the distance from company at which its pull is as strong as a heading


@inlined
def heading(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, found: Table[Sighting]
) -> float:
    """Mill about near company. From further off, hurry back to it, at up to top speed."""
    me, genome = state.creatures[row], state.genes[row]
    angle = _flock(model, state, scratch, row, key, found)
    if me.actor != NO_ACTOR:
        dx, dy = actor_of(state, me).x - me.x, actor_of(state, me).y - me.y
        ring, hurries = _RING * trait(model.kinds[me.kind].flocking.spacing, genome), True
    elif state.company.shape[1] and state.company[row, 0].spacing > 0:
        company = state.company[row, 0]
        dx, dy = company.x - me.x, company.y - me.y
        ring, hurries = float(company.spacing), company.leader != NONE
    else:
        return angle
    rings = math.sqrt(dx * dx + dy * dy) / ring
    if hurries:
        me.speed = max(me.speed, top_speed(model, state, me) * min(1.0, rings - 1))
    pull = rings / ring
    return maths.atan2(maths.sin(angle) + pull * dy, maths.cos(angle) + pull * dx)


@inlined
def _flock(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, found: Table[Sighting]
) -> float:
    """Return the heading that blends momentum, cohesion and separation.

    Its flock is of its kind and its layer, so those that may be feared keep to one another.
    """
    me, genome = state.creatures[row], state.genes[row]
    params = model.kinds[me.kind].flocking
    sight, spacing = sight_of(model, state, me, genome), trait(params.spacing, genome)
    angle = me.heading + trait(params.wander, genome) * between(key, 1, -1.0, 1.0)
    sine, cosine = maths.sincos(angle)
    kin = 0
    pull_x = pull_y = push_x = push_y = 0.0
    around = scan(scratch.creature_grid, me.layer, me.x, me.y, sight, uniform(key, 2))
    for page in range(around.pages):
        for other in found[: gather(scratch.creature_grid, around, page, found)]:
            if other.row == row or state.creatures[other.row].kind != me.kind:
                continue
            kin += 1
            if other.distance > 0:
                pull_x += other.dx
                pull_y += other.dy
                crowding = max(0.0, 1.0 - other.distance / spacing) / other.distance
                push_x -= other.dx * crowding
                push_y -= other.dy * crowding
        if kin >= ENOUGH:
            break
    if kin == 0:
        return angle
    cohesion = trait(params.cohesion, genome) / (kin * sight)
    separation = trait(params.separation, genome)
    return maths.atan2(
        sine + cohesion * pull_y + separation * push_y,
        cosine + cohesion * pull_x + separation * push_x,
    )
