"""Day and night."""

import math

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined

HOURS = 24  # in a day
_HAIR = 1e-9  # of a day, so that rounding never puts off midnight


@inlined
def days_gone(model: Model, state: State) -> float:
    """Since the first noon. In endless noon, the count stands still."""
    return state.counters[0].days_ahead + _days_in(model, state.counters[0].tick)


@inlined
def day_and_hour(model: Model, state: State, ticks_ahead: int) -> tuple[int, float]:
    """How many midnights have passed, and the hours since the last."""
    counters = state.counters[0]
    days = counters.days_ahead + _days_in(model, counters.tick + ticks_ahead) + 0.5 + _HAIR
    day = math.floor(days)
    return day, (days - day) * HOURS if model.day else HOURS / 2


@inlined
def set_hour(model: Model, state: State, hour: float) -> None:
    """Of the present day."""
    state.counters[0].days_ahead += (hour - day_and_hour(model, state, 0)[1]) / HOURS + _HAIR


@inlined
def _days_in(model: Model, ticks: int) -> float:
    return ticks * model.dt / max(model.day, model.dt) if model.day else 0.0


@inlined
def light(model: Model, state: State) -> float:
    """From 0 at midnight to 1 at noon. A world begins at noon."""
    if model.day == 0:
        return 1.0
    return 0.5 + 0.5 * maths.cos(math.tau * days_gone(model, state))
