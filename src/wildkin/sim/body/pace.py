"""What the pace of life does to a creature's budget of energy."""

from wildkin.engine.codes import Diet
from wildkin.engine.params import Model
from wildkin.engine.state import Creature
from wildkin.runtime.backend import inlined


@inlined
def pace_of_burning(model: Model, me: Creature) -> float:
    """Plants and carrion come at the pace of life, but a chase takes as long as ever."""
    return 1 + (model.pace_of_life - 1) * (1 - float(me.shares[Diet.PREY.value]))


@inlined
def thrift(model: Model, me: Creature) -> float:
    """Multiplies the cost of a body and of young, where food can't keep up with the births."""
    return min(1.0, pace_of_burning(model, me) / model.pace_of_life)
