"""Where on the map things are first put."""

from functools import cache

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rng import uniforms
from wildkin.core.rows import Array
from wildkin.model.codes import Stream
from wildkin.model.engine import Engine
from wildkin.scenario.problems import show


@cache
def just_under(edge: int) -> float:
    """In single precision, a point just inside the far edge could round onto it."""
    return float(np.nextafter(np.float32(edge), np.float32(0)))


def spots_with(
    engine: Engine,
    at: list[tuple[float, float]],
    allowed: Array,
    count: int,
    stream: Stream,
    batch: int,
    key: str,
) -> tuple[Array, Array]:
    """`count` spots: the places `at`, which are in the host's units, after random ones."""
    land = engine.scenario.map
    x, y = land.to_tiles(*np.reshape(at, (-1, 2)).T)
    x = np.minimum(x, just_under(land.width), dtype=np.float32)
    y = np.minimum(y, just_under(land.height), dtype=np.float32)
    ground = engine.state.terrain[y.astype(int), x.astype(int)]
    if len(closed := np.flatnonzero(~engine.model.terrains["walkable"][ground])):
        raise WildkinError(
            f"{engine.scenario.name}: {key}.at {show(at[closed[0]])} is "
            f"{engine.names.terrain[ground[closed[0]]]}, where nothing can stand. "
            f"Move it to open land. Places that need moving: {len(closed):,}."
        )
    more_x, more_y = random_spots(engine, allowed, count - len(at), stream, batch, key)
    return np.append(more_x, x), np.append(more_y, y)


def random_spots(
    engine: Engine, allowed: Array, count: int, stream: Stream, batch: int, key: str
) -> tuple[Array, Array]:
    """x and y of points spread evenly over the allowed tiles. `key` is the setting that asks."""
    tiles = np.flatnonzero(allowed)
    if count and not len(tiles):
        raise WildkinError(
            f"{engine.scenario.name}: {key} has no land to stand on. Lower map.sea_level, "
            "or widen the elevations that are walkable or that it may use."
        )
    draws = uniforms(engine.model.seed, batch, np.arange(count), stream.value, 3)
    y, x = np.divmod(tiles[(draws[:, 0] * len(tiles)).astype(int)], allowed.shape[1])
    # Clear of the tile's edges, so that single precision can't round into the next one.
    inside = 0.01 + 0.98 * draws[:, 1:]
    return x + inside[:, 0], y + inside[:, 1]
