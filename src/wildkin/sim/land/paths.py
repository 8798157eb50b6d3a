"""Finding a way over the map: clear lines, distance fields and detours."""

import numpy as np
from numpy import float32

from wildkin.engine.codes import Footing
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.land.gaits import WALKING, can_enter, fence_between, is_closed, on_map
from wildkin.sim.land.settings import visited_by
from wildkin.sim.land.terrain import Tiles, grown, wall_code

UNREACHED = 65535
OWN_GROUND = 0  # the place whose distances lead a walker ashore, and a swimmer to water
LOOK_AHEAD = 8  # steps down a field within which a waypoint is sought
_MARGINS = (4, 16, 48, 128)  # tiles round a change, tried in turn
_MAX_MENDED = 0.25  # of the map; past this, a fresh survey is quicker
_MAX_SWEEPS = 24
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_WEST, _NORTH = 1, 2  # bits for the sides of a tile that a gait can't cross

Layer = tuple[int, ...]  # a gait and a place


def survey(engine: Engine) -> None:
    """For each gait, measure every tile's distance to its ground and to each visited place."""
    for layer in np.ndindex(engine.scratch.distances.shape[:2]):
        _survey_layer(engine, layer)


def _survey_layer(engine: Engine, layer: Layer) -> None:
    field = engine.scratch.distances[layer]
    goals, passable, closed = _ground(engine, layer, np.s_[0 : len(field), 0 : field.shape[1]])
    field[:] = np.where(goals, 0, UNREACHED)
    _flood(field, passable, closed, np.empty(field.size, np.int32))


def _ground(engine: Engine, layer: Layer, tiles: Tiles) -> tuple[Array, Array, Array]:
    """Which of these tiles a layer leads to, which it may lead through, and their closed sides."""
    (gait, place), terrain = layer, engine.state.terrain[tiles]
    footing, closed = engine.model.footing[gait], np.zeros(terrain.shape, np.uint8)
    _close_sides(engine.model, engine.state, gait, tiles[1].start, tiles[0].start, closed)
    suits = footing == Footing.STANDS
    if place == OWN_GROUND:
        return suits[terrain], terrain != wall_code(engine), closed
    wanted = visited_by(engine.scenario.terrain, engine.names.places[place - 1])
    is_wanted = np.isin(engine.names.terrain, wanted)
    goals, beyond = is_wanted[terrain], (is_wanted & ~suits)[terrain]
    across, down = closed[:, 1:] & _WEST == 0, closed[1:] & _NORTH == 0
    goals[:, 1:] |= beyond[:, :-1] & across
    goals[:, :-1] |= beyond[:, 1:] & across
    goals[1:] |= beyond[:-1] & down
    goals[:-1] |= beyond[1:] & down
    return goals & suits[terrain], (footing != Footing.BARRED)[terrain], closed


@kernel
def _close_sides(model: Model, state: State, gait: int, left: int, top: int, closed: Array) -> None:
    for y in range(top, top + len(closed) * model.gaits[gait].has_edges):
        for x in range(left, left + closed.shape[1]):
            west = is_closed(model, state, gait, x, y, x - 1, y)
            north = is_closed(model, state, gait, x, y, x, y - 1)
            closed[y - top, x - left] = _WEST * west + _NORTH * north


@inlined
def _is_joined(closed: Array, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Whether the second tile is in the window, and open to the first, which is beside it."""
    if not (0 <= to_x < closed.shape[1] and 0 <= to_y < closed.shape[0]):
        return False
    return not closed[max(y, to_y), max(x, to_x)] & (_NORTH if x == to_x else _WEST)


def resurvey(engine: Engine, changed: Tiles) -> None:
    """The same result as `survey`, when only these tiles have changed, and mostly far sooner."""
    for layer in np.ndindex(engine.scratch.distances.shape[:2]):
        if not any(_mend(engine, layer, changed, margin) for margin in _MARGINS):
            _survey_layer(engine, layer)


def _mend(engine: Engine, layer: Layer, changed: Tiles, margin: int) -> bool:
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

    (goals, passable, closed), free = _ground(engine, layer, window), within(margin)
    new = np.where(free, ~goals * np.uint16(UNREACHED), old)
    if not _relax(new, passable & free, closed) or (new != old)[~within(margin - 1)].any():
        return False
    old[:] = new
    return True


@kernel
def _relax(field: Array, free: Array, closed: Array) -> bool:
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
                nearest = UNREACHED
                for dx, dy in _STEPS:
                    if _is_joined(closed, x, y, x + dx, y + dy):
                        nearest = min(nearest, int(field[y + dy, x + dx]))
                steps = min(nearest + 1, UNREACHED - 1)
                if nearest < UNREACHED and steps < field[y, x]:
                    field[y, x], settled = steps, False
        if settled:
            return True
    return False


@kernel
def _flood(field: Array, passable: Array, closed: Array, queue: Array) -> None:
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
            if _is_joined(closed, x, y, nx, ny) and field[ny, nx] == UNREACHED and passable[ny, nx]:
                field[ny, nx] = min(field[y, x] + 1, UNREACHED - 1)
                queue[tail] = ny * width + nx
                tail += 1


@inlined
def is_open(model: Model, state: State, x: float, y: float) -> bool:
    """Whether a point is on walkable land."""
    return can_enter(model, state, WALKING, x, y)


@inlined
def is_clear(model: Model, state: State, gait: int, me: Creature, x: float, y: float) -> bool:
    """Whether a gait can go in a straight line from a creature to a point."""
    return on_map(state, x, y) and not _is_barred(model, state, gait, me.x, me.y, x, y, False)


@inlined
def can_touch(
    model: Model, state: State, x: float, y: float, to_x: float, to_y: float, reach: float
) -> bool:
    """Whether a point on the map is within reach, with no wall or fence between."""
    dx, dy = to_x - x, to_y - y
    is_near = dx * dx + dy * dy <= reach * reach  # commands run this as Python, whose ** varies
    return is_near and not _is_barred(model, state, WALKING, x, y, to_x, to_y, True)


@inlined
def _is_barred(
    model: Model,
    state: State,
    gait: int,
    x: float,
    y: float,
    to_x: float,
    to_y: float,
    reaching: bool,
) -> bool:
    """Follows a line tile by tile, so it never slips between two that touch at a corner."""
    column, line, last_column, last_line = int(x), int(y), int(to_x), int(to_y)
    dx, dy = abs(to_x - x), abs(to_y - y)
    east, south = (1 if to_x > x else -1), (1 if to_y > y else -1)
    # Positive while the line meets a vertical edge before a horizontal one.
    lead = abs(line + (south > 0) - y) * dx - abs(column + (east > 0) - x) * dy
    while column != last_column or line != last_line:
        from_column, from_line = column, line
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
            is_fenced = model.minds_footing and model.fences > 0
            if is_fenced and fence_between(state, from_column, from_line, column, line):
                return True
        elif model.footing[gait, terrain] == Footing.BARRED or is_closed(
            model, state, gait, from_column, from_line, column, line
        ):
            return True
    return False


@inlined
def waypoint(
    model: Model, state: State, me: Creature, field: Array, left: int, top: int, turn: int
) -> tuple[float, float]:
    """The furthest tile centre down a distance field that is in a clear line from a creature.

    The field's corner lies at (left, top) on the map. `turn` is the direction that wins ties.
    """
    column, line = int(me.x) - left, int(me.y) - top
    way_x, way_y = float(me.x), float(me.y)
    for ahead in range(LOOK_AHEAD):
        best_column, best_line, least = column, line, field[line, column]
        for direction in range(4):
            # Alternating the favourite makes the path diagonal, not two sides of a box.
            dx, dy = _STEPS[(direction + turn + 2 * (ahead & 1)) & 3]
            nx, ny = column + dx, line + dy
            is_lower = (
                0 <= nx < field.shape[1] and 0 <= ny < field.shape[0] and field[ny, nx] < least
            )
            if is_lower and not is_closed(
                model, state, me.gait, left + column, top + line, left + nx, top + ny
            ):
                best_column, best_line, least = nx, ny, field[ny, nx]
        if best_column == column and best_line == line:
            break
        column, line = best_column, best_line
        centre_x, centre_y = left + column + 0.5, top + line + 0.5
        if ahead > 0 and not is_clear(model, state, me.gait, me, centre_x, centre_y):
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
def place_for(
    model: Model, scratch: Scratch, kind: int, x: float, y: float
) -> tuple[bool, float, float]:
    """Whether a point has a way to any ground that suits a kind, and the nearest such place."""
    field = scratch.distances[model.knacks[kind, 0].gait, OWN_GROUND]
    steps = field[int(y), int(x)]
    end_x, end_y = end_of_field(field, x, y) if steps else (float(x), float(y))
    return bool(steps != UNREACHED), end_x, end_y


@inlined
def search_round(
    model: Model,
    state: State,
    gait: int,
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
            if not (unseen and can_enter(model, state, gait, left + nx, top + ny)):
                continue
            if not is_closed(model, state, gait, left + x, top + y, left + nx, top + ny):
                field[ny, nx] = field[y, x] + 1
                queue[tail] = ny * width + nx
                tail += 1
    return field[start[1] - top, start[0] - left] != UNREACHED, field, left, top


@inlined
def offset(x: float, y: float, angle: float, distance: float) -> tuple[float, float]:
    """A point some way off, rounded as it will be stored so that its tile can't change."""
    far_x, far_y = x + distance * maths.cos(angle), y + distance * maths.sin(angle)
    return float(float32(far_x)), float(float32(far_y))
