"""Changing the land, and what a flood or a wall does to whatever is there."""

import numpy as np

from wildkin.engine.codes import Footing
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.sim.body.alteration import interrupt, withdraw
from wildkin.sim.compaction import CLEARING
from wildkin.sim.food.food import are_objects, keep_spawners
from wildkin.sim.land import survey
from wildkin.sim.land.gaits import WALKING
from wildkin.sim.land.paths import LOOK_AHEAD, OWN_GROUND, UNREACHED
from wildkin.sim.land.places import tiles_under
from wildkin.sim.land.terrain import Tiles, ground_for, grown, natural_terrain, wall_code

_STEPS = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])  # staying put wins ties


def paint(engine: Engine, tiles: Tiles, code: int) -> None:
    if code == wall_code(engine):
        block(engine, tiles)
    else:
        _lay(engine, tiles, ~_walls(engine, tiles), code)


def block(engine: Engine, tiles: Tiles) -> None:
    creatures, things = in_use(engine.state).creatures, in_use(engine.state).things
    trapped = _inside(creatures, tiles)
    buried = _inside(things, tiles) & are_objects(engine.model, things)
    if trapped.any() or buried.any():
        gaits = {*creatures["gait"][trapped].tolist(), *[WALKING] * bool(buried.any())}
        ways_out = {gait: _ground_round(engine, tiles, gait) for gait in sorted(gaits)}
        for gait, corners in ways_out.items():
            _move_to_nearest(creatures, trapped & (creatures["gait"] == gait), corners)
            _move_to_nearest(things, buried & (gait == WALKING), corners)
        withdraw(engine.model, engine.state, buried)
    for row in map(int, np.flatnonzero(trapped)):
        me = engine.state.creatures[row]
        me.last_x, me.last_y = me.x, me.y
        interrupt(engine.model, engine.state, row, row + 1)
    keep_spawners(engine, ~_inside(engine.spawners, tiles))
    _lay(engine, tiles, ~_walls(engine, tiles), wall_code(engine))


def unblock(engine: Engine, tiles: Tiles) -> None:
    _lay_natural(engine, tiles, _walls(engine, tiles))


def retile(engine: Engine, tiles: Tiles, chosen: Array | bool = True) -> None:
    """Give the chosen tiles the terrain that goes with their elevation. Walls stay."""
    _lay_natural(engine, tiles, chosen & ~_walls(engine, tiles))


def _walls(engine: Engine, tiles: Tiles) -> Array:
    return np.asarray(engine.state.terrain[tiles] == wall_code(engine))


def _inside(rows: Array | dict[str, Array], tiles: Tiles) -> Array:
    (lines, columns), x, y = tiles, rows["x"], rows["y"]
    across = (columns.start <= x) & (x < columns.stop)
    return np.asarray(across & (lines.start <= y) & (y < lines.stop))


def _ground_round(engine: Engine, tiles: Tiles, gait: int) -> Array:
    """x and y of the corners of tiles that suit a gait, outside a rectangle and near it."""
    for margin in (1, 16, max(engine.state.terrain.shape)):
        lines, columns = window = grown(engine, tiles, margin)
        y, x = np.nonzero(ground_for(engine, gait, window))
        x, y = x + columns.start, y + lines.start
        if (outside := ~_inside({"x": x, "y": y}, tiles)).any():
            return np.column_stack((x[outside], y[outside]))
    if gait != WALKING:  # it is left stranded, as it would be by a drained lake
        return _ground_round(engine, tiles, WALKING)
    raise WildkinError("That would leave no land to stand on. Block a smaller rectangle.")


def _move_to_nearest(rows: Array, chosen: Array, corners: Array) -> None:
    if chosen.any():
        points = np.column_stack((rows["x"][chosen], rows["y"][chosen]))
        nearest = corners[_first_nearest(points, corners + 0.5)]
        rows["x"][chosen], rows["y"][chosen] = np.clip(points, nearest + 0.1, nearest + 0.9).T


def _first_nearest(points: Array, places: Array) -> Array:
    """For each point, the index of the nearest place, or of the first among equally near ones."""
    from scipy.spatial import KDTree  # here, as it would add a fifth of a second to every start

    # The tree only makes a short list, as its rounding and its ties depend on the platform.
    tree = KDTree(places)
    lists = tree.query_ball_point(points, tree.query(points)[0] + 1e-6)
    owners, listed = np.repeat(np.arange(len(points)), list(map(len, lists))), np.concatenate(lists)
    order = np.lexsort((listed, np.square(places[listed] - points[owners]).sum(axis=1), owners))
    return np.asarray(listed[order[np.searchsorted(owners, np.arange(len(points)))]])


def _lay_natural(engine: Engine, tiles: Tiles, chosen: Array) -> None:
    lines, columns = np.nonzero(chosen)  # SHIM
    places = zip(columns + tiles[1].start, lines + tiles[0].start, strict=True)
    terrain = [natural_terrain(engine.model, engine.state, x, y) for x, y in places]
    _lay(engine, tiles, chosen, np.array(terrain))


def resurvey(engine: Engine, tiles: Tiles) -> None:  # SHIM
    lines, columns = tiles
    engine.scratch.land.edit[0] = columns.start, lines.start, columns.stop, lines.stop, 0, 0
    engine.run(survey.resurvey)


def _lay(engine: Engine, tiles: Tiles, chosen: Array, terrain: Array | int) -> None:
    """Set the chosen tiles' terrain. Flooded objects wash ashore, and flooded food spoils, as
    hungry creatures would otherwise keep heading for it."""
    state, beds = in_use(engine.state), engine.model.beds
    things, under = state.things, tiles_under(state.things)
    before = state.terrain[under]
    state.terrain[tiles][chosen] = terrain
    resurvey(engine, tiles)
    _halt_swimmers_near_walls(engine, tiles)
    after, is_object = state.terrain[under], are_objects(engine.model, things)
    wash_ashore(engine, np.flatnonzero(is_object & ~things["held"]))
    types = things["type_id"]
    lost = (beds[types, before] & ~beds[types, after]) | (after == wall_code(engine))
    spoiled = lost & ~is_object & ~things["held"]
    engine.counters.ledger.rotted += things["energy"][spoiled].sum()
    things["energy"][spoiled] = 0
    engine.run(*CLEARING)


def _halt_swimmers_near_walls(engine: Engine, tiles: Tiles) -> None:
    """A swimmer heads for its waypoint through anything, so make those near walls pick anew."""
    terrain, creatures = engine.state.terrain, in_use(engine.state).creatures
    if _walls(engine, grown(engine, tiles, 2 * LOOK_AHEAD)).any():
        footing = engine.model.footing[creatures["gait"], terrain[tiles_under(creatures)]]
        afloat = footing != Footing.STANDS
        near = _inside(creatures, grown(engine, tiles, LOOK_AHEAD))
        creatures["detouring"][afloat & near] = False


def wash_ashore(engine: Engine, rows: Array) -> None:
    """Move any of these things that are in the water to the nearest dry tile, if there is one."""
    things, field = in_use(engine.state).things, engine.scratch.distances[WALKING, OWN_GROUND]
    tiles = np.stack([things["y"][rows], things["x"][rows]], axis=1).astype(int)
    steps = field[tiles[:, 0], tiles[:, 1]]
    adrift = (steps > 0) & (steps < UNREACHED)
    if not adrift.any():
        return
    rows, tiles = rows[adrift], tiles[adrift]
    for _ in range(steps[adrift].max()):
        around = np.clip(tiles[:, None] + _STEPS, 0, np.array(field.shape) - 1)
        tiles = around[np.arange(len(rows)), field[around[..., 0], around[..., 1]].argmin(axis=1)]
    for axis, name in enumerate("yx"):
        # Each keeps its place within a tile, so that two seldom land on one spot.
        things[name][rows] = tiles[:, axis] + 0.1 + 0.8 * (things[name][rows] % 1)
    withdraw(engine.model, engine.state, np.isin(np.arange(len(things)), rows))
