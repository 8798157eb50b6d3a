"""Bringing whatever is under way into line with changed lengths of time.

- A wait that began with an event ends the new length of time after that event.
- A timer that repeats keeps the share that it has run, so that timers stay out of step.
- Whatever rots, heals, fades or turns goes on from where it has got to, at the new rate.

A field of the state that is worked out from a length of time needs a line here.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wildkin.engine.codes import CALLS, EMOTIONS, Call, Emotion, Guild, Scorer
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.features.actors.health import health
from wildkin.runtime.tables import Array
from wildkin.sim.land.light import days_gone


def retime(before: Model, genes_before: Array, model: Model, state: State) -> None:
    """`state` has no spare rows, and is changed in place."""
    earlier = state._replace(genes=genes_before)
    now = state.counters[0].tick
    for (ends, old), (_, new) in zip(_waits(before, earlier), _waits(model, state), strict=True):
        began = np.clip(ends - old, 0, now)
        np.copyto(ends, began + new, where=(ends > 0) & (old != new))  # 0 is for no wait
    _incubate(before, model, state)
    _restart_timers(before, model, state)
    _carry_on(before, earlier, model, state)


def _seconds(model: Model, state: State, table: str, name: str) -> Array:
    """Each creature's value of a setting, which may be one of its genes."""
    values = model.kinds[table][name][state.creatures["kind"]]
    if not values.dtype.names:
        return np.asarray(values)
    seconds, inherited = values["constant"].copy(), np.flatnonzero(values["gene"] >= 0)
    seconds[inherited] = state.genes[inherited, values["gene"][inherited]]
    return np.asarray(seconds)


def _ticks(model: Model, seconds: Array) -> Array:
    return np.asarray(np.round(seconds / model.dt), np.int64)


def _waits(model: Model, state: State) -> Iterator[tuple[Array, Array]]:
    """Each column of ticks at which waits end, and how many ticks those last."""

    def ticks(table: str, name: str) -> Array:
        return _ticks(model, _seconds(model, state, table, name))

    creatures, things = state.creatures, state.things
    yield creatures["fertile_from"], np.maximum(1, ticks("breeding", "interval"))
    yield creatures["retry_from"], ticks("mind", "respite")
    yield creatures["frightened_until"], ticks("mind", "fright")
    yield things["stale_from"], _ticks(model, model.kinds["body"]["fresh_for"][things["prey"]])
    if state.guts.shape[1]:
        yield state.guts["shuns_until"][:, 0], ticks("stomach", "aversion")
        yield state.guts["passes"][:, 0], np.maximum(1, ticks("stomach", "passage"))
    if state.voices.shape[1]:
        warned = (creatures["guild"] != Guild.HUNTER)[:, None] & (np.arange(CALLS) == Call.ALARM)
        alarm, lure = (ticks("calls", name)[:, None] for name in ("alarm_lasts", "lure_lasts"))
        yield state.voices["heeded_until"], np.where(warned, alarm, lure)


def _incubate(before: Model, model: Model, state: State) -> None:
    """An egg that is overdue hatches in the coming tick."""
    counters, born = state.counters[0], state.creatures["born"]
    old, new = (_ticks(it, _seconds(it, state, "breeding", "incubation")) for it in (before, model))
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
    all_params, kinds = model.kinds, creatures["kind"]
    queuing = creatures["waiting"] & (all_params["scorer"][kinds] == Scorer.UTILITY)
    return np.asarray(
        np.where(queuing, all_params["wait_ticks"][kinds], all_params["think_ticks"][kinds])
    )


def _carry_on(before: Model, earlier: State, model: Model, state: State) -> None:
    counters, creatures, all_params = state.counters[0], state.creatures, state.things["type_id"]
    state.things["rot"] *= before.things["lasts"][all_params] / model.things["lasts"][all_params]
    counters.days_ahead += days_gone(before, state) - days_gone(model, state)

    old, new = (_seconds(it, state, "body", "healing") for it in (before, model))
    if (hurt := (old != new) & (creatures["wound"] > 0)).any():
        creatures["wound"][hurt] = 1 - health(before, state)[hurt]
        creatures["wounded"][hurt] = counters.tick

    if state.feelings.shape[1]:
        since = (counters.tick - state.feelings["when"]) * model.dt * (state.feelings["belief"] > 0)
        old, new = _half_lives(before, earlier), _half_lives(model, state)
        state.feelings["halvings"] += since / old - since / new


def _half_lives(model: Model, state: State) -> Array:
    """[creature, emotion]"""
    usual, surprise = (
        _seconds(model, state, "emotions", name)[:, None]
        for name in ("half_life", "surprise_half_life")
    )
    return np.where(np.arange(EMOTIONS) == Emotion.SURPRISE, surprise, usual)
