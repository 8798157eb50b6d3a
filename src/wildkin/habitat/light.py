"""Day and night."""

import math

from wildkin.core.jit import inlined
from wildkin.model.laws import Model
from wildkin.model.state import State


@inlined
def light(model: Model, state: State) -> float:
    """From 0 at midnight to 1 at noon. A world begins at noon."""
    if model.day == 0:
        return 1.0
    days = state.tally[0].tick * model.dt / max(model.day, model.dt)
    return 0.5 + 0.5 * math.cos(math.tau * days)
