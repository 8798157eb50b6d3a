"""Finding a way over the map: clear lines, the way down a distance field, and detours."""

from numpy import array, float32

from wildkin.engine.codes import Footing
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.tables import Array
from wildkin.sim.land.gaits import WALKING, can_enter, fence_between, is_closed, on_map

UNREACHED = 65535
OWN_GROUND = 0  # the place whose distances lead a walker ashore, and a swimmer to water
LOOK_AHEAD = 8  # steps down a field within which a waypoint is sought
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_ACROSS, _DOWN = array(STEPS).T.copy()  # for a direction that is not known when compiling
_STRIP = 4  # tiles
_LARGEST_BOX = 256  # tiles; across a larger one, it is quicker to follow the line


@inlined
def fetch_around(tiles: Array, me: Creature, lines: int) -> None:
    """Prefetch a layer of the map, for so many lines on each side of a creature."""
    for line in range(-lines, lines + 1):
        prefetch(tiles[int(me.y)], int(me.x) + line * tiles.shape[1], 1)


@inlined
def is_open(model: Model, state: State, x: float, y: float) -> bool:
    """Whether a point is on walkable land."""
    return can_enter(model, state, WALKING, x, y)


@inlined
def is_clear(model: Model, state: State, gait: int, me: Creature, x: float, y: float) -> bool:
    """Whether a gait can go in a straight line from a creature to a point."""
    return on_map(state, x, y) and (
        _is_box_open(model, state, gait, (int(me.x), int(me.y)), (int(x), int(y)))
        or not _is_barred(model, state, gait, me.x, me.y, x, y, False)
    )


@inlined
def _is_box_open(
    model: Model, state: State, gait: int, corner: tuple[int, int], opposite: tuple[int, int]
) -> bool:
    """Whether a box is small, and nothing in it can stop a gait.

    That is usual, and quicker to see than a line.
    """
    left, right = min(corner[0], opposite[0]), max(corner[0], opposite[0])
    top, bottom = min(corner[1], opposite[1]), max(corner[1], opposite[1])
    if model.gaits[gait].has_edges or (right - left) * (bottom - top) > _LARGEST_BOX:
        return False
    footing = model.footing[gait]
    while left <= right:  # by strips of one width, as a loop whose length varies is slow to end
        for line in range(top, bottom + 1):
            for across in range(_STRIP):
                if footing[state.terrain[line, min(left + across, right)]] == Footing.BARRED:
                    return False
        left += _STRIP
    return True


@inlined
def can_touch(
    model: Model, state: State, x: float, y: float, to_x: float, to_y: float, reach: float
) -> bool:
    """Whether a point on the map is within reach, with no wall or fence between."""
    dx, dy = to_x - x, to_y - y
    if not dx * dx + dy * dy <= reach * reach:  # commands run this as Python, whose ** varies
        return False
    # Between neighbouring tiles, only the two at the other corners can be in the way.
    column, line, to_column, to_line = int(x), int(y), int(to_x), int(to_y)
    is_open = (
        (abs(to_column - column) <= 1)
        & (abs(to_line - line) <= 1)
        & (state.terrain[line, to_column] != model.wall)
        & (state.terrain[to_line, column] != model.wall)
        & (model.fences == 0)
    )
    return bool(is_open) or not _is_barred(model, state, WALKING, x, y, to_x, to_y, True)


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
        goes_across = (line == last_line) | ((column != last_column) & (lead > 0))
        column += east * goes_across
        line += south * (not goes_across)
        lead += -dy if goes_across else dx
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
    has_edges = model.gaits[me.gait].has_edges
    for ahead in range(LOOK_AHEAD):
        # Alternating the favourite makes the path diagonal, not two sides of a box.
        favourite = turn + 2 * (ahead & 1)
        here = best = 4 * int(field[line, column])  # steps, and below them a direction's rank
        for rank in range(4):
            nx, ny = _beside(field, column, line, favourite + rank)
            there = 4 * int(field[ny, nx]) + rank
            may_be_closed = has_edges and there < best
            if not (
                may_be_closed
                and is_closed(model, state, me.gait, left + column, top + line, left + nx, top + ny)
            ):
                best = min(best, there)
        if best == here:
            break
        column, line = _beside(field, column, line, favourite + best)
        centre_x, centre_y = left + column + 0.5, top + line + 0.5
        if ahead > 0 and not is_clear(model, state, me.gait, me, centre_x, centre_y):
            break
        way_x, way_y = centre_x, centre_y
    return way_x, way_y


@inlined
def _beside(field: Array, column: int, line: int, direction: int) -> tuple[int, int]:
    """The next tile in one of the STEPS, modulo 4. At the field's edge, it is the same tile."""
    column, line = column + _ACROSS[direction & 3], line + _DOWN[direction & 3]
    return min(max(column, 0), field.shape[1] - 1), min(max(line, 0), field.shape[0] - 1)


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
        for direction in range(4):
            nx, ny = _beside(field, x, y, direction)
            unseen = field[ny, nx] == UNREACHED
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
    sine, cosine = maths.sincos(angle)
    return float(float32(x + distance * cosine)), float(float32(y + distance * sine))
