"""Health, which only a host takes away. It follows from the last wound and the time since."""

import numpy as np

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.model.laws import Model
from wildkin.model.state import Creature, State


@inlined
def health_of(model: Model, state: State, me: Creature) -> float:
    """From 0 to 1."""
    since = (state.tally[0].tick - me.wounded) * model.dt
    return min(1.0, 1.0 - float(me.wound) + since * model.kinds[me.kind].body.healing)


def health(model: Model, state: State) -> Array:
    """Every creature's."""
    shares = np.empty(state.tally[0].creatures, np.float32)
    _list_health(model, state, shares)
    return shares


@kernel
def _list_health(model: Model, state: State, shares: Array) -> None:
    for row in range(len(shares)):
        shares[row] = health_of(model, state, state.creatures[row])
