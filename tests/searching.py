"""Holds ticks and commands to what sim/directory.py and sim/followers.py count on.

A search in a small world covers the whole map, and would miss nothing. So these checks allow no
slack: a rule that moves a row or gives a target behind the searches' back fails in any world.
"""

import numpy as np

from tests.staging import engine_of
from wildkin.engine.codes import NO_ACTOR, NONE, THING_LAYERS
from wildkin.engine.directory import BLOCK, LONGEST_LEAP, TETHER
from wildkin.engine.state import in_use
from wildkin.sim.actions.settings import Target

ROUNDING = 0.01  # tiles


def assert_searchable(world):
    engine = engine_of(world)
    state, scratch = in_use(engine.state), engine.scratch
    ours, theirs, grid = scratch.directory.creatures, scratch.directory.things, scratch.thing_grid
    creatures, things = state.creatures, state.things

    strayed, loose, new = _since_index(
        creatures, ours, scratch.creature_moves, scratch.creature_grid
    )
    walked = strayed <= np.minimum(creatures["moved"], LONGEST_LEAP) + ROUNDING
    found = walked | loose | new | _is_in_place(state, ours.places, creatures)
    assert found.all(), f"Creatures {creatures['id'][~found]} were moved, and not refiled."
    found = _is_near_target(engine, state, loose) | _is_under_aim(engine)
    assert found.all(), f"Creatures {creatures['id'][~found]} can't be found from their targets."

    strayed, _, new = _since_index(things, theirs, scratch.thing_moves, grid)
    hidden = grid.dots["row"][grid.starts[THING_LAYERS * grid.across * grid.down] : grid.starts[-1]]
    found = (strayed == 0) | new | _have_been(things, theirs, scratch.thing_moves, hidden)
    found |= _is_in_place(state, theirs.places, things)
    assert found.all(), f"Things {things['id'][~found]} were moved, and not refiled."
    assert _is_in_place(state, scratch.directory.spawners, state.spawners).all()


def _now(register, moves, old_rows):
    return np.where(old_rows < register.turnover[0].kept, old_rows, moves.new_rows[old_rows])


def _have_been(rows, register, moves, old_rows):
    return np.isin(np.arange(len(rows)), _now(register, moves, old_rows))


def _since_index(rows, register, moves, grid):
    """For each row: how far it is from its dot in the tick's index, if it is loose, and if new."""
    turnover, dots = register.turnover[0], grid.dots[: grid.starts[-1]]
    now, strayed = _now(register, moves, dots["row"]), np.full(len(rows), np.inf)
    alive = (now != NONE) & (now < len(rows))
    x, y = (rows[axis][now[alive]] - dots[axis][alive] for axis in "xy")
    np.minimum.at(strayed, now[alive], np.hypot(x, y))  # the dead's dots lead to rows too
    loose, new = moves.listed[: turnover.loose], np.arange(turnover.indexed, turnover.reached)
    return strayed, *(_have_been(rows, register, moves, it) for it in (loose, new))


def _is_filed(chains, keys):
    """Or will be, by the next search."""
    return (chains.links["key"][: len(keys)] == keys + 1) | (
        np.arange(len(keys)) >= chains.filed[0]
    )


def _is_in_place(state, chains, rows):
    column, line = (rows[axis].astype(int) // BLOCK for axis in "xy")
    return _is_filed(chains, line * (state.terrain.shape[1] // BLOCK + 1) + column)


def _follow_creatures(engine, creatures):
    follow, aiming = np.zeros(len(creatures), bool), creatures["target"] != NONE
    actions = engine.model.actions[creatures["kind"][aiming], creatures["action"][aiming]]
    follow[aiming] = actions["target"] == Target.CREATURE
    return follow


def aims_of(engine):
    """Each creature's target as one number, or NONE."""
    creatures = engine.state.creatures[: engine.counters.creatures]
    target, actor = creatures["target"].astype(int), creatures["actor"].astype(int)
    first_thing = len(engine.state.creatures)
    first_actor = first_thing + len(engine.state.things)
    sorts = _follow_creatures(engine, creatures), target != NONE, actor != NO_ACTOR
    return np.select(sorts, (target, first_thing + target, first_actor + actor - 1), NONE)


def _is_under_aim(engine):
    aims = aims_of(engine)
    return (aims == NONE) | _is_filed(engine.scratch.directory.followers, aims)


def _is_near_target(engine, state, loose):
    """Its goal is at its target and not far off, or else a search looks at it wherever it is."""
    creatures, near = state.creatures, loose.copy()
    follow = _follow_creatures(engine, creatures)
    seek = ~follow & (creatures["target"] != NONE)
    for chosen, rows in ((follow, creatures), (seek, state.things)):
        me = creatures[chosen]
        it = rows[me["target"]]
        slack = ROUNDING + (it["moved"] if rows is creatures else 0)
        is_at = np.hypot(me["goal_x"] - it["x"], me["goal_y"] - it["y"]) <= slack
        gap = np.hypot(me["last_x"] - it["x"], me["last_y"] - it["y"]) - slack
        near[chosen] |= is_at & (gap <= TETHER)
        if rows is creatures:  # one that is led has no goal of its own
            near[chosen] |= me["led"] & ((gap <= TETHER + LONGEST_LEAP) | loose[me["target"]])
    return near & (engine.scratch.targets[: len(creatures)] == creatures["target"])
