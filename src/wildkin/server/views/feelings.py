"""The columns of a frame that show what creatures feel."""

from wildkin.core.rows import Array
from wildkin.model.engine import Engine
from wildkin.records.feelings import intensities


def strongest(engine: Engine, rows: Array) -> tuple[Array, Array]:
    """Each one's strongest emotion, and its intensity."""
    felt = intensities(engine, rows)
    return felt.argmax(axis=1), felt.max(axis=1)
