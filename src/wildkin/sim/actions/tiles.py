"""The search for a tile, such as one to graze."""

import math

from numpy import float32

from wildkin.engine.codes import NONE, Footing
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.engine.workspace import GLANCES, Glance
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import between
from wildkin.runtime.tables import Table
from wildkin.sim.actions import verbs
from wildkin.sim.land.gaits import footing_at, on_map
from wildkin.sim.land.paths import is_clear
from wildkin.sim.mind.search import Search, fill

_REJECTED = -math.inf  # the appeal of a tile that won't do


@inlined
def find_tile(model: Model, state: State, search: Search) -> int:
    """Offer the best of a few tiles to which it has a clear line.

    Looking and weighing are separate loops, so that the processor can overlap several tiles.
    """
    me, glances = state.creatures[search.row], search.scratch.space.glances
    verb = model.actions[me.kind, search.action].verb
    _look_around(state, search, glances)
    for one in glances:
        tile = state.sward[one.line, one.column]
        will_do, appeal = verbs.weigh_tile(verb, (model, state, search, tile, one.distance))
        one.appeal = appeal if will_do & one.is_seen else _REJECTED
    while True:
        index = _most_appealing(glances)
        if index == NONE:
            return 0
        best = glances[index]
        x, y = best.column + 0.5, best.line + 0.5
        can_land = footing_at(model, state, me.gait, x, y) != Footing.CROSSES
        if can_land and (
            _is_a_free_step(model, state, me, best) or is_clear(model, state, me.gait, me, x, y)
        ):
            fill(search.slots[0], search.action, x, y, best.distance, best.appeal)
            search.slots[0].what = state.sward[best.line, best.column].food
            return 1
        best.appeal = _REJECTED


@inlined
def _look_around(state: State, search: Search, glances: Table[Glance]) -> None:
    """Look at its goal or the tile underfoot, and at others by chance, each further off."""
    me = state.creatures[search.row]
    goal_x, goal_y = (me.goal_x, me.goal_y) if me.action == search.action else (me.x, me.y)
    _look_at(state, me, glances[0], goal_x, goal_y, math.inf)
    # Not to GLANCES, or LLVM would unroll this and draw the numbers for every thinker.
    for index in range(1, len(glances)):
        reach = search.radius * index / (GLANCES - 1)
        x = me.x + between(search.key, 2 * index, -reach, reach)
        y = me.y + between(search.key, 2 * index + 1, -reach, reach)
        _look_at(state, me, glances[index], x, y, search.radius)


@inlined
def _look_at(state: State, me: Creature, glance: Glance, x: float, y: float, radius: float) -> None:
    if on_map(state, x, y):
        dx, dy = int(x) + 0.5 - me.x, int(y) + 0.5 - me.y
        glance.column, glance.line, glance.distance = int(x), int(y), math.sqrt(dx * dx + dy * dy)
        glance.is_seen = glance.distance <= radius
    else:
        glance.column, glance.line, glance.distance, glance.is_seen = 0, 0, 0.0, False


@inlined
def _most_appealing(glances: Table[Glance]) -> int:
    """Return its index, or NONE. Each must beat the best so far as a slot would hold its appeal."""
    best, most = NONE, float32(_REJECTED)
    for index in range(GLANCES):
        best = index if glances[index].appeal > most else best
        most = max(most, float32(glances[index].appeal))
    return best


@inlined
def _is_a_free_step(model: Model, state: State, me: Creature, to: Glance) -> bool:
    """Whether a tile is so near, over such open ground, that no line need be followed."""
    column, line, footing = int(me.x), int(me.y), model.footing[me.gait]
    return bool(
        (abs(to.column - column) <= 1)
        & (abs(to.line - line) <= 1)
        & (footing[state.terrain[to.line, to.column]] != Footing.BARRED)
        & (footing[state.terrain[line, to.column]] != Footing.BARRED)
        & (footing[state.terrain[to.line, column]] != Footing.BARRED)
        & (not model.gaits[me.gait].has_edges)
    )
