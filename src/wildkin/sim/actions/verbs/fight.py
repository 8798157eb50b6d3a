"""Charge at an actor, and attack it once in each bout."""

from wildkin.engine.codes import NONE, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """The attack is only reported: the host decides what comes of it."""
    me = state.creatures[row]
    emit(state, scratch.buffer, EventType.ATTACKED.value, me, NONE).actor = me.actor
    me.travelled = 0.0
    return True
