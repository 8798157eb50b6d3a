"""The search for a tile, such as one to graze."""

import math

from numpy import float32

from wildkin.engine.codes import Footing
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import between
from wildkin.sim.actions import verbs
from wildkin.sim.land.gaits import footing_at, on_map
from wildkin.sim.land.paths import is_clear
from wildkin.sim.mind.search import Search, fill

_GLANCES = 4  # tiles that a grazer looks at, besides the one underfoot


@inlined
def find_tile(model: Model, state: State, search: Search) -> int:
    """Offer the best of a few tiles to which it has a clear line."""
    me, tiles = state.creatures[search.row], search.found
    count = _glance(model, state, search)
    for _ in range(count):
        best = 0
        for other in range(1, count):  # against the appeal as a slot would hold it
            best = other if tiles[other].appeal > float32(tiles[best].appeal) else best
        line, column = divmod(tiles[best].row, state.terrain.shape[1])
        x, y = column + 0.5, line + 0.5
        can_land = footing_at(model, state, me.gait, x, y) != Footing.CROSSES
        if can_land and is_clear(model, state, me.gait, me, x, y):
            fill(search.slots[0], search.action, x, y, tiles[best].distance, tiles[best].appeal)
            search.slots[0].what = state.sward[line, column].food
            return 1
        tiles[best].appeal = -math.inf
    return 0


@inlined
def _glance(model: Model, state: State, search: Search) -> int:
    """Look at its goal or the tile underfoot, and at others by chance. List those that will do.

    A tile's `row` counts the tiles, line by line.
    """
    me, kept = state.creatures[search.row], 0
    verb, width = model.actions[me.kind, search.action].verb, state.terrain.shape[1]
    x, y = (me.goal_x, me.goal_y) if me.action == search.action else (me.x, me.y)
    x, y = float(x), float(y)
    for glance in range(1 + _GLANCES):
        if glance:  # each is further off than the last
            reach = search.radius * glance / _GLANCES
            x = me.x + between(search.key, 2 * glance, -reach, reach)
            y = me.y + between(search.key, 2 * glance + 1, -reach, reach)
        if not on_map(state, x, y):
            continue
        column, line = int(x), int(y)
        dx, dy = column + 0.5 - me.x, line + 0.5 - me.y
        distance, tile = math.sqrt(dx * dx + dy * dy), state.sward[line, column]
        will_do, appeal = verbs.weigh_tile(verb, (model, state, search, tile, distance))
        one = search.found[kept]
        one.row, one.distance, one.appeal = line * width + column, distance, appeal
        kept += will_do & ((glance == 0) | (distance <= search.radius))
    return kept
