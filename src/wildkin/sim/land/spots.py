"""Where on the map things are first put.

`check_ground` has refused what no seed has ground for. What only this seed's noise has left without
is put on other ground, and reported, so that a valid scenario starts with any seed.
"""

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.engine.engine import Engine
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.rng import uniforms
from wildkin.runtime.tables import Array
from wildkin.scenario.problems import show
from wildkin.scenario.units import just_under
from wildkin.sim.land.paths import UNREACHED
from wildkin.sim.land.terrain import ground_for, walkable, wall_code


def habitat(engine: Engine, kind: int) -> Array:
    """The tiles on which to put a kind: its ground, less any with no way to what it visits."""
    model, gait = engine.model, engine.model.knacks[kind, 0].gait
    tiles, actions = ground_for(engine, gait), model.actions[kind]
    for place in actions["place"][actions["place"] > 0] if model.minds_footing else ():
        if (joined := tiles & (engine.scratch.distances[gait, place] != UNREACHED)).any():
            tiles = joined
    return tiles


def spots_with(
    engine: Engine,
    at: list[tuple[float, float]],
    thing: int,
    allowed: Array,
    count: int,
    stream: Stream,
    batch: int,
    key: str,
) -> tuple[Array, Array]:
    """`count` spots for a thing or its spawner: random ones, then `at`, in the host's units."""
    land, beds = engine.scenario.map, engine.model.beds[thing]
    x, y = land.to_tiles(*np.reshape(at, (-1, 2)).T)
    x = np.minimum(x, just_under(land.width), dtype=np.float32)
    y = np.minimum(y, just_under(land.height), dtype=np.float32)
    ground = engine.state.terrain[y.astype(int), x.astype(int)]
    if len(closed := np.flatnonzero(~beds[ground])):
        engine.misplaced.append(
            f"{key}.at {show(at[closed[0]])} is {engine.names.terrain[ground[closed[0]]]}, so it "
            f"was moved to the nearest land. Places that were moved: {len(closed):,}."
        )
        x[closed], y[closed] = _nearest_bed(engine, beds, x[closed], y[closed])
    more_x, more_y = random_spots(engine, allowed, count - len(at), stream, batch, key)
    return np.append(more_x, x), np.append(more_y, y)


def random_spots(
    engine: Engine, allowed: Array, count: int, stream: Stream, batch: int, key: str
) -> tuple[Array, Array]:
    """x and y of points spread evenly over the allowed tiles. `key` is the setting that asks."""
    tiles = np.flatnonzero(allowed)
    if count and not len(tiles):
        engine.misplaced.append(f"{key} has no ground that suits it, so it was put elsewhere.")
        tiles = np.flatnonzero(_any_land(engine))
    draws = uniforms(engine.model.seed, batch, np.arange(count), stream.value, 3)
    y, x = np.divmod(tiles[(draws[:, 0] * len(tiles)).astype(int)], allowed.shape[1])
    # Clear of the tile's edges, so that single precision can't round into the next one.
    inside = 0.01 + 0.98 * draws[:, 1:]
    return x + inside[:, 0], y + inside[:, 1]


def _any_land(engine: Engine) -> Array:
    """Walkable tiles, or if there are none, all but the walls."""
    for tiles in (walkable(engine), engine.state.terrain != wall_code(engine)):
        if tiles.any():
            return np.asarray(tiles)
    raise WildkinError(f"{engine.scenario.name}: every tile is a wall. Put terrain.blocked last.")


def _nearest_bed(engine: Engine, beds: Array, x: Array, y: Array) -> tuple[Array, Array]:
    from scipy.ndimage import distance_transform_edt  # slow to import

    tiles = beds[engine.state.terrain]
    nearest = distance_transform_edt(
        ~(tiles if tiles.any() else _any_land(engine)), return_distances=False, return_indices=True
    )
    line, column = nearest[:, y.astype(int), x.astype(int)]
    return np.clip(x, column + 0.1, column + 0.9), np.clip(y, line + 0.1, line + 0.9)
