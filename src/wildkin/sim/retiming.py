"""Bringing whatever is under way into line with lengths of time that Configure has changed.

- A wait that began with an event ends the new length of time after that event.
- A timer that repeats keeps the share that it has run, so that timers stay out of step.
- Whatever rots, heals, fades or turns goes on from where it has got to, at the new rate.

A column that is worked out from a length of time needs a line here, or in its feature.
"""

from typing import Any

import numpy as np

from wildkin.engine.feature import Tables
from wildkin.engine.params import Model
from wildkin.engine.retiming import retime_wait, ticks_of, values_of
from wildkin.engine.state import State
from wildkin.runtime.tables import Array
from wildkin.sim.land.light import days_gone


def retime(before: Tables, after: Tables) -> None:
    worlds, state = (before, after), after.state
    creatures, things = state.creatures, state.things
    retime_wait(after, creatures["fertile_from"], *map(_ticks_between_broods, worlds))
    retime_wait(after, creatures["retry_from"], *(ticks_of(it, "mind", "respite") for it in worlds))
    fresh = (it.model.kinds["body"]["fresh_for"][things["prey"]] / it.model.dt for it in worlds)
    retime_wait(after, things["stale_from"], *(it.round().astype(np.int64) for it in fresh))
    _keep_stages_of_life(before.model, after.model, state)
    _incubate(before, after)
    _restart_timers(before.model, after.model, state)
    old, new = (it.model.things["lasts"][things["type_id"]] for it in worlds)
    things["rot"] *= old / new
    state.counters[0].days_ahead += days_gone(before.model, state) - days_gone(after.model, state)


def _ticks_between_broods(world: Tables) -> Array:
    seconds = values_of(world, "breeding", "interval") / world.model.pace_of_life
    return np.asarray(np.maximum(1, np.round(seconds / world.model.dt)), np.int64)


def _keep_stages_of_life(before: Model, model: Model, state: State) -> None:
    """Each keeps the share of its life that it has lived, or a quicker pace would kill the old."""
    counters, born = state.counters[0], state.creatures["born"]
    eggs, slower = born > counters.tick, before.pace_of_life / model.pace_of_life
    ages = np.round((counters.tick - born) * slower).astype(np.int64)
    born[:] = counters.tick - np.where(eggs, np.minimum(ages, -1), ages)
    if eggs.any() and slower != 1:
        counters.last_hatching = born.max()


def _incubate(before: Tables, after: Tables) -> None:
    """An egg that is overdue hatches in the coming tick."""
    counters, born = after.state.counters[0], after.state.creatures["born"]
    slower = before.model.pace_of_life / after.model.pace_of_life  # which eggs have had already
    old = np.round(values_of(before, "breeding", "incubation") * slower / after.model.dt)
    new = ticks_of(after, "breeding", "incubation")
    if (eggs := (born > counters.tick) & (old != new)).any():
        born[eggs] = np.maximum(counters.tick + 1, born - old + new)[eggs]
        counters.last_hatching = born.max()


def _restart_timers(before: Model, model: Model, state: State) -> None:
    counters, creatures, spawners = state.counters[0], state.creatures, state.spawners
    old, new = (it.spawners["ticks"][spawners["type_id"]] for it in (before, model))
    due = _stretched(spawners["next_drop"], counters.ripening, new / old)
    # Or rounding would put off a drop by a tick.
    spawners["next_drop"] = np.where(abs(due - due.round()) < 1e-6, due.round(), due)
    old, new = (_thinking_ticks(it, creatures) for it in (before, model))
    creatures["next_think"] = _stretched(creatures["next_think"], counters.tick, new / old).round()


def _stretched(due: Array, now: Any, stretch: Array) -> Array:
    return np.where((due > now) & (stretch != 1), now + (due - now) * stretch, due)


def _thinking_ticks(model: Model, creatures: Array) -> Array:
    minds, kinds = model.kinds, creatures["kind"]
    queuing = creatures["waiting"] & minds["queues"][kinds]
    return np.asarray(np.where(queuing, minds["wait_ticks"][kinds], minds["think_ticks"][kinds]))
