"""Who came from outside. The counts are in `State.arrivals`, so that they outlast the feature."""

from wildkin.engine.layout import per_creature
from wildkin.features.numbers import tables as numbers
from wildkin.runtime.tables import Flag, Matrix


class Origin:
    immigrant: Flag


class State(numbers.State):
    origins: Matrix[Origin] = per_creature(Origin)
