"""The columns of a frame that show what creatures feel and cry."""

import numpy as np

from wildkin.core.rows import Array
from wildkin.model.engine import Engine
from wildkin.records.feelings import intensities
from wildkin.server.protocol.tables import NO_CALL

_CALL_SECONDS = 1  # for which a call is shown


def strongest(engine: Engine, rows: Array) -> tuple[Array, Array]:
    """Each one's strongest emotion, and its intensity."""
    felt = intensities(engine, rows)
    return felt.argmax(axis=1), felt.max(axis=1)


def calling(engine: Engine, rows: Array) -> Array:
    """An alarm comes before any other call."""
    voices, calls = engine.state.voices[rows], np.full(len(rows), NO_CALL)
    lately = (engine.tally.tick - voices["said"]) * engine.model.dt <= _CALL_SECONDS
    for call in reversed(range(voices.shape[1])):
        calls[lately[:, call] & (voices["calls"][:, call] > 0)] = call
    return calls
