"""The tables that bear on how a creature perceives an actor."""

from wildkin.features.memory import tables as memory
from wildkin.features.wounds import tables as wounds


class State(wounds.State, memory.State):
    pass
