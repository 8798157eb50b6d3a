"""A sample of history: counts, means and spreads by guild, and a count of each species."""

from collections.abc import Iterable

from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.logs import LOGS
from wildkin.runtime.tables import Array, dtype_of
from wildkin.tick import FEATURES, SAMPLING

Sample = FEATURES.sample


def feature_columns(features: Iterable[Feature]) -> list[str]:
    rows = (feature.history.row for feature in features if feature.history)
    return [name for row in rows for name in dtype_of(row).names or ()]


def take_samples(engine: Engine) -> dict[str, list[Array]]:
    """Return the columns that a sample of the present would add to each log that has samples."""
    buffer, samples = engine.scratch.buffer, {}
    engine.scratch.counts["is_sampling"] = True
    engine.run(*filter(engine.runs, SAMPLING))
    for log in LOGS:
        if log.is_sampled:  # none was waiting, as Python sees only ticks that have been filed
            rows, buffer.counts[log.name] = buffer.counts[log.name][0], 0
            samples[log.name] = [getattr(buffer, name)[:rows].copy() for name in log.tables]
    return samples
