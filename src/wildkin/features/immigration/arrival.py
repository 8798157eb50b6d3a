"""When immigrants come, where they land, and what they bring."""

from wildkin.engine.codes import NONE, EventType, named_stream
from wildkin.engine.events import emit, note_genome, note_genotype
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.immigration.tables import State
from wildkin.features.numbers.regulation import set_outlooks
from wildkin.features.numbers.tables import Model
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import absorb, key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.body.expression import express
from wildkin.sim.heredity.lineages import admit
from wildkin.sim.heredity.meiosis import draw_founder
from wildkin.sim.heredity.newcomers import add_row, provision
from wildkin.sim.heredity.sexes import deal_sex
from wildkin.sim.land.paths import OWN_GROUND, UNREACHED, place_for

_LANDING, _IMMIGRANT = named_stream("landing"), named_stream("immigrant")
_TRIES = 8  # points on the edge, of which it takes the best
_SURROUNDINGS = 8  # tiles on each side of a landing, in which its ground is counted
_RETRY = 1  # seconds until a kind that found no landing looks again


@serial
def immigrate(model: Model, state: State, scratch: Scratch) -> None:
    """Comes after the count of each kind. One group arrives in a tick at most."""
    kind, count, x, y = _next_group(model, state, scratch)
    if count:
        _arrive(model, state, scratch, kind, count, x, y)
        admit(model, state, scratch, state.counters[0].creatures - count)
        set_outlooks(model, state)


@inlined
def _next_group(model: Model, state: State, scratch: Scratch) -> tuple[int, int, float, float]:
    """Return the kind, how many, and where they land. Kinds take turns to look."""
    counters = state.counters[0]
    kind = counters.tick % max(len(model.kinds), round(_RETRY / model.dt))
    if kind >= len(model.kinds) or not _is_due(model, state, kind):
        return NONE, 0, 0.0, 0.0
    room = min(
        model.bounds[kind].most - state.herds[kind].alive,
        model.population_limit - counters.creatures,
    )
    is_found, x, y = _landing(model, state, scratch, kind)
    return kind, min(model.kinds[kind].immigration.group, room) * is_found, x, y


@inlined
def _is_due(model: Model, state: State, kind: int) -> bool:
    params, last = model.kinds[kind].immigration, state.arrivals[kind].last
    has_waited = last == NONE or (state.counters[0].tick - last) * model.dt >= params.interval
    return params.enabled and has_waited and state.herds[kind].alive < model.bounds[kind].fewest


@inlined
def _landing(model: Model, state: State, scratch: Scratch, kind: int) -> tuple[bool, float, float]:
    """Of the unseen places nearest to a few points on the edge, that with most ground about it.

    The nearest ground alone would often be a rock offshore, where they would starve. As with
    founders, a place must have a way to what they visit, unless no place has.
    """
    key = key_of(model.seed, state.counters[0].tick, kind, _LANDING)
    field = scratch.distances[model.knacks[kind, 0].gait, OWN_GROUND]
    most, best_x, best_y = 0, 0.0, 0.0
    for attempt in range(_TRIES):
        column, line = _on_the_edge(field, uniform(key, attempt))
        is_found, x, y = place_for(model, scratch, kind, column + 0.5, line + 0.5)
        if is_found and _is_unseen(state, x, y, model.kinds[kind].immigration.unseen):
            ground = _ground_about(field, int(x), int(y))
            if ground > most and _is_habitat(model, scratch, kind, int(x), int(y)):
                most, best_x, best_y = ground, x, y
    return most > 0, best_x, best_y


@inlined
def _is_habitat(model: Model, scratch: Scratch, kind: int, column: int, line: int) -> bool:
    gait, suits = model.knacks[kind, 0].gait, True
    for action in model.actions[kind]:
        if action.place > 0 and scratch.land.goals[gait, action.place]:
            suits &= scratch.distances[gait, action.place, line, column] != UNREACHED
    return suits


@inlined
def _on_the_edge(field: Array, share: float) -> tuple[int, int]:
    """The tile that is a share of the way round the map, or the first inward that is no wall."""
    height, width = field.shape
    place = int(share * 2 * (width + height))
    is_far, place = place >= width + height, place % (width + height)
    is_across = place < width
    depth = height if is_across else width
    column = line = 0
    for step in range(depth):
        inward = depth - 1 - step if is_far else step
        column, line = (place, inward) if is_across else (inward, place - width)
        if field[line, column] != UNREACHED:
            break
    return column, line


@inlined
def _is_unseen(state: State, x: float, y: float, distance: float) -> bool:
    seen = False
    for actor in state.actors[: state.counters[0].actors]:
        dx, dy = actor.x - x, actor.y - y
        seen |= actor.present and dx * dx + dy * dy < distance * distance
    return not seen


@inlined
def _ground_about(field: Array, column: int, line: int) -> int:
    ground = 0
    for y in range(max(0, line - _SURROUNDINGS), min(field.shape[0], line + _SURROUNDINGS + 1)):
        for x in range(
            max(0, column - _SURROUNDINGS), min(field.shape[1], column + _SURROUNDINGS + 1)
        ):
            ground += int(field[y, x] == 0)
    return ground


@inlined
def _arrive(
    model: Model, state: State, scratch: Scratch, kind: int, count: int, x: float, y: float
) -> None:
    """They are as founders are, but all just grown up."""
    counters = state.counters[0]
    for _ in range(count):
        row = counters.creatures
        me = add_row(model, state, scratch, kind, x, y)
        key = key_of(model.seed, counters.tick, me.id, _IMMIGRANT)
        deal_sex(model, state, me)
        draw_founder(model, state, row, absorb(key, 0), model.no_values, model.no_values[:0])
        express(model, state, row)
        me.born -= int(me.maturity / model.dt) + 1
        me.body = me.full_body
        provision(model, state, row, key)
        state.origins[row, 0].immigrant = True
        emit(state, scratch.buffer, EventType.IMMIGRATED.value, me, NONE)
        note_genome(state, scratch.buffer, row)
        note_genotype(state, scratch.buffer, row)
    state.arrivals[kind].immigrants += count
    state.arrivals[kind].last = counters.tick
