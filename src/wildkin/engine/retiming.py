"""Keeping waits right when a Configure command changes their length."""

import numpy as np

from wildkin.engine.feature import Tables
from wildkin.runtime.tables import Array


def values_of(world: Tables, section: str, name: str) -> Array:
    """Return each creature's value of a setting, which may be one of its genes."""
    values = world.model.kinds[section][name][world.state.creatures["kind"]]
    if not values.dtype.names:
        return np.asarray(values)
    numbers, inherited = values["constant"].copy(), np.flatnonzero(values["gene"] >= 0)
    numbers[inherited] = world.state.genes[inherited, values["gene"][inherited]]
    return np.asarray(numbers)


def ticks_of(world: Tables, section: str, name: str) -> Array:
    """Return each creature's value of a setting that is in seconds, as whole ticks."""
    return np.asarray(np.round(values_of(world, section, name) / world.model.dt), np.int64)


def retime_wait(world: Tables, ends: Array, old: Array, new: Array) -> None:
    """Make waits end `new` ticks after the events that began them. An end of 0 is no wait."""
    began = np.clip(ends - old, 0, world.state.counters[0].tick)
    np.copyto(ends, began + new, where=(ends > 0) & (old != new))
