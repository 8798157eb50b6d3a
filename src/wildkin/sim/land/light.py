"""Day and night."""

import math

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined


@inlined
def days_gone(model: Model, state: State) -> float:
    """Since the first noon. In endless noon, the count stands still."""
    counters = state.counters[0]
    days = counters.tick * model.dt / max(model.day, model.dt) if model.day else 0.0
    return counters.days_ahead + days


@inlined
def light(model: Model, state: State) -> float:
    """From 0 at midnight to 1 at noon. A world begins at noon."""
    if model.day == 0:
        return 1.0
    return 0.5 + 0.5 * maths.cos(math.tau * days_gone(model, state))
