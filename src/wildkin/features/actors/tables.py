"""The tables that bear on how a creature perceives an actor."""

import numpy as np

from wildkin.engine import params, scratch
from wildkin.engine.build import Builder
from wildkin.engine.params import derived
from wildkin.engine.scratch import working
from wildkin.engine.state import MAX_ACTOR_ROWS, Actor
from wildkin.features.memory import tables as memory
from wildkin.features.wounds import tables as wounds
from wildkin.runtime.tables import Array, Float32, Int16, Table, dtype_of, table

_NAME, NAME_AT = dict(dtype_of(Actor).fields or {})["name"][:2]  # its type, and its first byte
NAME_BYTES = _NAME.itemsize


class Presence:
    """As little of an actor as tells whether it is near, for every thinker looks at them all."""

    x: Float32
    y: Float32
    radius: Float32
    number: Int16
    named: Int16  # its column in `Model.attitudes`, or NONE


class State(wounds.State, memory.State):
    pass


def _names(builder: Builder) -> Array:
    names = np.array([name.encode() for name in builder.scenario.named_actors], _NAME)
    return names.view(np.uint8).reshape(-1, _NAME.itemsize)


class Model(params.Model):
    actor_names: Array = derived(_names)  # [named actor, byte]


class Scratch(scratch.Scratch):
    cast: Table[Presence] = working(lambda _, state: table(Presence, len(state.actors) + 1))
    last_named: Array = working(lambda *_: np.zeros(1, np.int64))  # a row of actors
    # By an actor's number. The second says that it is known to have hurt none since it came.
    is_tamer: Array = working(lambda *_: np.zeros(MAX_ACTOR_ROWS + 1, bool))
    is_harmless: Array = working(lambda *_: np.zeros(MAX_ACTOR_ROWS + 1, bool))
