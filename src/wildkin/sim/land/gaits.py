"""Where a creature can go, and how fast. A gait is a row of the model's tables."""

from wildkin.engine.codes import Footing
from wildkin.engine.params import Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

WALKING = 0  # the gait that goes wherever a terrain is walkable


@inlined
def express_gait(model: Model, me: Creature, genome: Array) -> None:
    """Give it the ablest of its kind's gaits that its genes allow."""
    moving = model.kinds[me.kind].moving
    jump, steepest = trait(moving.jump, genome), trait(moving.steepest, genome)
    for knack in model.knacks[me.kind]:
        if jump >= knack.jump and steepest >= knack.steepest:
            me.gait = knack.gait
    me.aloft &= flies(model, me)


@inlined
def flies(model: Model, me: Creature) -> bool:
    return model.gaits[me.gait].on_foot != me.gait


@inlined
def on_map(state: State, x: float, y: float) -> bool:
    return bool(0 <= x < state.terrain.shape[1] and 0 <= y < state.terrain.shape[0])


@inlined
def footing_at(model: Model, state: State, gait: int, x: float, y: float) -> int:
    """The Footing at a point on the map."""
    return int(model.footing[gait, state.terrain[int(y), int(x)]])


@inlined
def can_enter(model: Model, state: State, gait: int, x: float, y: float) -> bool:
    return on_map(state, x, y) and footing_at(model, state, gait, x, y) != Footing.BARRED


@inlined
def can_stand(model: Model, state: State, gait: int, x: float, y: float) -> bool:
    return on_map(state, x, y) and footing_at(model, state, gait, x, y) == Footing.STANDS


@inlined
def fence_between(state: State, column: int, line: int, to_column: int, to_line: int) -> int:
    """The code of the fence between two tiles that share an edge, or 0."""
    return int(state.fences[max(line, to_line), max(column, to_column), int(column == to_column)])


@inlined
def is_closed(
    model: Model, state: State, gait: int, column: int, line: int, to_column: int, to_line: int
) -> bool:
    """Whether a fence or a slope parts two tiles that share an edge.

    A slope counts only between tiles that suit the gait, so that the stranded can always get out.
    """
    params = model.gaits[gait]
    if not params.has_edges or (column == to_column and line == to_line):
        return False
    if not (on_map(state, column, line) and on_map(state, to_column, to_line)):
        return False
    if params.stopped_by and (
        int(params.stopped_by) >> fence_between(state, column, line, to_column, to_line) & 1
    ):
        return True
    return (
        abs(state.elevation[line, column] - state.elevation[to_line, to_column]) > params.steepest
        and footing_at(model, state, gait, column, line) == Footing.STANDS
        and footing_at(model, state, gait, to_column, to_line) == Footing.STANDS
    )


@inlined
def ease_of(model: Model, state: State, row: int) -> float:
    """What the air, or the terrain that it is in, multiplies its speed by."""
    me, genome = state.creatures[row], state.genes[row]
    if model.minds_footing and me.aloft:
        return trait(model.kinds[me.kind].flight.speed, genome)
    return trait(model.speeds[me.kind, state.terrain[int(me.y), int(me.x)]], genome)


@inlined
def depth_at(model: Model, state: State, x: float, y: float) -> float:
    """Of the water, in tiles. It is 0 on land."""
    return float(model.terrains[state.terrain[int(y), int(x)]].depth)
