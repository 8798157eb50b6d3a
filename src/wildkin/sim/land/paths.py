"""Finding a way over the map: clear lines, distance fields and detours."""

import numpy as np
from numpy import float32

from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.land.terrain import EVERYWHERE, Tiles, grown, walkable, wall_code

UNREACHED = 65535
DRY_LAND = 0  # the layer of distances that leads out of the water
LOOK_AHEAD = 8  # steps down a field within which a waypoint is sought
_MARGINS = (4, 16, 48, 128)  # tiles round a change, tried in turn
_MAX_MENDED = 0.25  # of the map; past this, a fresh survey is quicker
_MAX_SWEEPS = 24
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def survey(engine: Engine) -> None:
    """Measure every tile's distance to dry land and to each place that creatures visit."""
    for layer in range(len(engine.scratch.distances)):
        _survey_layer(engine, layer)


def _survey_layer(engine: Engine, layer: int) -> None:
    field, (goals, passable) = engine.scratch.distances[layer], _ground(engine, layer, EVERYWHERE)
    field[:] = np.where(goals, 0, UNREACHED)
    _flood(field, passable, np.empty(field.size, np.int32))


def _ground(engine: Engine, layer: int, tiles: Tiles) -> tuple[Array, Array]:
    """Which of these tiles a layer leads to, and which it may lead through."""
    terrain, land = engine.state.terrain[tiles], walkable(engine, tiles)
    if layer == DRY_LAND:
        return land, terrain != wall_code(engine)
    name = engine.names.places[layer - 1]
    there = terrain == engine.names.terrain.index(name)
    if not engine.scenario.terrain[name].walkable:
        edged = np.pad(there, 1)
        there = edged[:-2, 1:-1] | edged[2:, 1:-1] | edged[1:-1, :-2] | edged[1:-1, 2:]
    return there & land, land


def resurvey(engine: Engine, changed: Tiles) -> None:
    """The same result as `survey`, when only these tiles have changed, and mostly far sooner."""
    for layer in range(len(engine.scratch.distances)):
        if not any(_mend(engine, layer, changed, margin) for margin in _MARGINS):
            _survey_layer(engine, layer)


def _mend(engine: Engine, layer: int, changed: Tiles, margin: int) -> bool:
    """Measure again within a margin, from the distances just outside it.

    If the margin's last ring comes out as it was, nothing beyond it can have changed.
    """
    window = grown(engine, changed, margin + 1)
    old = engine.scratch.distances[layer][window]
    if old.size > _MAX_MENDED * engine.state.terrain.size:
        return False

    def within(distance: int) -> Array:
        inside = np.zeros(old.shape, bool)
        lines, columns = (
            slice(span.start - outer.start, span.stop - outer.start)
            for span, outer in zip(grown(engine, changed, distance), window, strict=True)
        )
        inside[lines, columns] = True
        return inside

    (goals, passable), free = _ground(engine, layer, window), within(margin)
    new = np.where(free, ~goals * np.uint16(UNREACHED), old)
    if not _relax(new, passable & free) or (new != old)[~within(margin - 1)].any():
        return False
    old[:] = new
    return True


@kernel
def _relax(field: Array, free: Array) -> bool:
    """Lower each free tile to a step more than its nearest neighbour. False if a maze foils it."""
    height, width = field.shape
    for sweep in range(_MAX_SWEEPS):
        settled = True
        for line in range(height):
            y = height - 1 - line if sweep & 1 else line
            for column in range(width):
                x = width - 1 - column if (sweep + 1) & 2 else column
                if not free[y, x]:
                    continue
                across = min(field[y, max(x - 1, 0)], field[y, min(x + 1, width - 1)])
                nearest = min(across, field[max(y - 1, 0), x], field[min(y + 1, height - 1), x])
                steps = min(nearest + 1, UNREACHED - 1)
                if nearest < UNREACHED and steps < field[y, x]:
                    field[y, x], settled = steps, False
        if settled:
            return True
    return False


@kernel
def _flood(field: Array, passable: Array, queue: Array) -> None:
    """Count steps outward from the field's zeros, breadth first."""
    height, width = field.shape
    head = tail = 0
    for tile in range(height * width):
        if field[tile // width, tile % width] == 0:
            queue[tail] = tile
            tail += 1
    while head < tail:
        y, x = divmod(queue[head], width)
        head += 1
        for dx, dy in _STEPS:
            nx, ny = x + dx, y + dy
            on_map = 0 <= nx < width and 0 <= ny < height
            if on_map and field[ny, nx] == UNREACHED and passable[ny, nx]:
                field[ny, nx] = min(field[y, x] + 1, UNREACHED - 1)
                queue[tail] = ny * width + nx
                tail += 1


@inlined
def on_map(state: State, x: float, y: float) -> bool:
    return bool(0 <= x < state.terrain.shape[1] and 0 <= y < state.terrain.shape[0])


@inlined
def is_open(model: Model, state: State, x: float, y: float) -> bool:
    return on_map(state, x, y) and model.terrains[state.terrain[int(y), int(x)]].walkable


@inlined
def is_clear(model: Model, state: State, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether every tile after the first that the straight line touches can be walked on."""
    return on_map(state, to_x, to_y) and not _is_barred(model, state, x, y, to_x, to_y, False)


@inlined
def can_touch(
    model: Model, state: State, x: float, y: float, to_x: float, to_y: float, reach: float
) -> bool:
    """Whether a point on the map is within reach, with no wall between. Water is no bar."""
    dx, dy = to_x - x, to_y - y
    is_near = dx * dx + dy * dy <= reach * reach  # commands run this as Python, whose ** varies
    return is_near and not _is_barred(model, state, x, y, to_x, to_y, True)


@inlined
def _is_barred(
    model: Model, state: State, x: float, y: float, to_x: float, to_y: float, reaching: bool
) -> bool:
    """Follows a line tile by tile, so it never slips between two that touch at a corner."""
    column, line, last_column, last_line = int(x), int(y), int(to_x), int(to_y)
    dx, dy = abs(to_x - x), abs(to_y - y)
    east, south = (1 if to_x > x else -1), (1 if to_y > y else -1)
    # Positive while the line meets a vertical edge before a horizontal one.
    lead = abs(line + (south > 0) - y) * dx - abs(column + (east > 0) - x) * dy
    while column != last_column or line != last_line:
        if line == last_line or (column != last_column and lead > 0):
            column += east
            lead -= dy
        else:
            line += south
            lead += dx
        terrain = state.terrain[line, column]
        if reaching:  # an actor may stand in a wall's tile
            if terrain == model.wall and (column != last_column or line != last_line):
                return True
        elif not model.terrains[terrain].walkable:
            return True
    return False


@inlined
def waypoint(
    model: Model, state: State, field: Array, left: int, top: int, x: float, y: float, turn: int
) -> tuple[float, float]:
    """The furthest tile centre down a distance field that is in a clear line from (x, y).

    The field's corner lies at (left, top) on the map. `turn` is the direction that wins ties.
    """
    column, line = int(x) - left, int(y) - top
    way_x, way_y = x, y
    for ahead in range(LOOK_AHEAD):
        best_column, best_line, least = column, line, field[line, column]
        for direction in range(4):
            # Alternating the favourite makes the path diagonal, not two sides of a box.
            dx, dy = _STEPS[(direction + turn + 2 * (ahead & 1)) & 3]
            nx, ny = column + dx, line + dy
            if 0 <= nx < field.shape[1] and 0 <= ny < field.shape[0] and field[ny, nx] < least:
                best_column, best_line, least = nx, ny, field[ny, nx]
        if best_column == column and best_line == line:
            break
        column, line = best_column, best_line
        centre_x, centre_y = left + column + 0.5, top + line + 0.5
        if ahead > 0 and not is_clear(model, state, x, y, centre_x, centre_y):
            break
        way_x, way_y = centre_x, centre_y
    return way_x, way_y


@inlined
def end_of_field(field: Array, x: float, y: float) -> tuple[float, float]:
    """The centre of the tile to which a whole map's distance field leads from (x, y)."""
    column, line = int(x), int(y)
    steps = 0 if field[line, column] == UNREACHED else int(field[line, column])
    # Every tile of the field but a zero has a neighbour that is one step nearer.
    for left in range(steps - 1, -1, -1):
        if column > 0 and field[line, column - 1] == left:
            column -= 1
        elif line > 0 and field[line - 1, column] == left:
            line -= 1
        elif column + 1 < field.shape[1] and field[line, column + 1] == left:
            column += 1
        else:
            line += 1
    return column + 0.5, line + 0.5


@inlined
def search_round(
    model: Model,
    state: State,
    start: tuple[int, int],
    goal: tuple[int, int],
    margin: int,
    space: Array,
    queue: Array,
) -> tuple[bool, Array, int, int]:
    """Flood from the goal tile until the start is met, within `margin` tiles of both.

    Returns whether it was met, the distance field (a part of `space`) and the field's corner.
    """
    left, top = min(start[0], goal[0]) - margin, min(start[1], goal[1]) - margin
    width = min(abs(start[0] - goal[0]) + 2 * margin + 1, space.shape[1])
    height = min(abs(start[1] - goal[1]) + 2 * margin + 1, space.shape[0])
    field = space[:height, :width]
    if max(start[0], goal[0]) - left >= width or max(start[1], goal[1]) - top >= height:
        return False, field, left, top
    for line in range(height):
        for column in range(width):
            space[line, column] = UNREACHED
    field[goal[1] - top, goal[0] - left] = 0
    queue[0] = (goal[1] - top) * width + goal[0] - left
    head, tail = 0, 1
    while head < tail and field[start[1] - top, start[0] - left] == UNREACHED:
        y, x = divmod(queue[head], width)
        head += 1
        for dx, dy in _STEPS:
            nx, ny = x + dx, y + dy
            unseen = 0 <= nx < width and 0 <= ny < height and field[ny, nx] == UNREACHED
            if unseen and is_open(model, state, float(left + nx), float(top + ny)):
                field[ny, nx] = field[y, x] + 1
                queue[tail] = ny * width + nx
                tail += 1
    return field[start[1] - top, start[0] - left] != UNREACHED, field, left, top


@inlined
def offset(x: float, y: float, angle: float, distance: float) -> tuple[float, float]:
    """A point some way off, rounded as it will be stored so that its tile can't change."""
    far_x, far_y = x + distance * maths.cos(angle), y + distance * maths.sin(angle)
    return float(float32(far_x)), float(float32(far_y))
