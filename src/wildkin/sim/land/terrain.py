"""Makes the land: elevation from noise or a heightmap, and types of tile from elevation."""

import numpy as np

from wildkin.engine.codes import NONE, Footing
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.scenario.ground import check_ground, in_band
from wildkin.sim.land.gaits import WALKING
from wildkin.sim.land.noise import noise
from wildkin.sim.land.settings import BLOCKED, Map, patchy

_PATCH_OCTAVES = 2
_DEEPEST = 4  # noise stays within about 1 of 0


def raise_land(engine: Engine) -> None:
    check_ground(engine.scenario)
    land, seed = engine.scenario.map, engine.model.seed
    elevation, terrain = engine.state.elevation, engine.state.terrain
    elevation[:] = land.by_tile("heightmap") if land.heightmap else _relief(land, seed)
    engine.counters.sea_level = land.sea_level
    for place, name in enumerate(patchy(engine.scenario.terrain)):
        tiles = _patches(engine, engine.names.terrain.index(name))
        engine.state.patches[:, :, place] = as_patches(tiles)
    _lay_naturally(engine.model, engine.state, len(engine.names.terrain))
    if land.blocked:
        terrain[land.by_tile("blocked")] = wall_code(engine)


def _relief(land: Map, seed: int) -> Array:
    shape = (land.height, land.width)
    relief = noise(seed, 0, shape, land.feature_size, land.octaves, land.persistence)
    if land.islands:
        relief -= _sinking(shape, land.islands)
    return maths.powers(ranks(relief), land.redistribution)


def _patches(engine: Engine, code: int) -> Array:
    """Where a terrain lies if the elevation suits it. Kept, so that only genesis needs noise."""
    land, elevation = engine.scenario.map, engine.state.elevation
    tile = engine.scenario.terrain[engine.names.terrain[code]]
    eastness = (np.arange(land.width) + 0.5) / land.width
    across = np.broadcast_to(in_band(eastness, tile.across), elevation.shape)
    if tile.around:
        across = across & _beside(engine, tile.around, tile.width, code)
    if tile.share == 1 or not across.any():
        return across
    shape, seed = (land.height, land.width), engine.model.seed
    field = noise(seed, 1 + code, shape, tile.patch_size, _PATCH_OCTAVES, land.persistence)
    if tile.shape == "ribbons":  # along the line where the noise crosses 0
        field = np.abs(field)
    # The share is exact among the tiles that suit it now, and the same patches run on past them.
    suited = across & in_band(elevation, tile.elevation)
    values = field[suited if suited.any() else across]
    return np.asarray(across & (field <= values[ranks(values) < tile.share].max(initial=-np.inf)))


def as_patches(tiles: Array) -> Array:
    """Flags by [y, x], as the bits of `State.patches`."""
    return np.packbits(tiles, axis=1, bitorder="little")


def _beside(engine: Engine, name: str, width: float, before: int) -> Array:
    """The tiles outside a terrain and within `width` of it, as it lies `before` another is laid."""
    from scipy.ndimage import distance_transform_edt  # slow to import

    _lay_naturally(engine.model, engine.state, before)
    outside = engine.state.terrain != engine.names.terrain.index(name)
    return np.asarray(outside & (distance_transform_edt(outside) <= width) & ~outside.all())


@kernel
def _lay_naturally(model: Model, state: State, terrains: int) -> None:
    for y in range(state.terrain.shape[0]):
        for x in range(state.terrain.shape[1]):
            state.terrain[y, x] = _painted(model, state, x, y, terrains)


@inlined
def natural_terrain(model: Model, state: State, x: int, y: int) -> int:
    """The terrain that goes with a tile's elevation and patches, by the present sea level."""
    return _painted(model, state, x, y, len(model.terrains))


@inlined
def _painted(model: Model, state: State, x: int, y: int, terrains: int) -> int:
    """The same, of only the first so many terrains."""
    elevation, found = state.elevation[y, x], 0
    for code in range(terrains):
        terrain = model.terrains[code]
        if code == model.water or code == model.wall:
            continue
        if terrain.lowest <= elevation <= terrain.highest and (
            terrain.patches == NONE or state.patches[y, x >> 3, terrain.patches] >> (x & 7) & 1
        ):
            found = code
    return model.water if is_under(elevation, state.counters[0].sea_level) else found


@inlined
def is_under(elevation: float, sea_level: float) -> bool:
    """In the precision of elevations, so that a tile that is given the sea's level is dry."""
    return bool(elevation < np.float32(sea_level))


def _sinking(shape: tuple[int, int], islands: int) -> Array:
    """Nothing in the middle of each island, and at its edges more than noise can make up."""
    down = np.linspace(-1, 1, shape[0])[:, None]
    across = (np.arange(shape[1]) + 0.5) / shape[1] * islands % 1 * 2 - 1
    return np.asarray(_DEEPEST * np.square(maths.powers(down, 4) + maths.powers(across, 4)))


def ranks(values: Array) -> Array:
    """Each value's place among all, in (0, 1). Ranks give every seed the same shares of terrain."""
    places = np.empty(values.size)
    places[np.argsort(values, axis=None, kind="stable")] = np.arange(values.size) + 0.5
    return places.reshape(values.shape) / max(1, values.size)


def ground_for(engine: Engine, gait: int) -> Array:
    """Whether a gait can stand or swim in each tile."""
    return np.asarray((engine.model.footing[gait] == Footing.STANDS)[engine.state.terrain])


def walkable(engine: Engine) -> Array:
    return ground_for(engine, WALKING)


def wall_code(engine: Engine) -> int:
    return engine.names.terrain.index(BLOCKED)
