"""The rule of a cull: who may be taken, how many are, and which."""

import math

from numpy import float32

from wildkin.engine.codes import NONE, Cause, Ranking, Stage, named_stream
from wildkin.engine.orders import DONE, GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, absorb, key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.scenario.commands import BODY_CRITERIA
from wildkin.sim.body.body import age_of, grown_share, stage_of
from wildkin.sim.body.commands import Cull
from wildkin.sim.body.orders import NO_SEXES
from wildkin.sim.land.gaits import on_map
from wildkin.sim.land.places import OFF_MAP, to_tiles

NOT_ONE_AMOUNT = refusal("Give one of a share, a count and a number to keep.")
NO_CRITERION = refusal("A threshold or a ranking needs `by`, and any kind must have that gene.")
NOTHING_BETWEEN = refusal("`above` must be less than `below`.")
PART_OF_AREA = refusal("An area needs all of x, y, width and height.")
_AGE, _SIZE = BODY_CRITERIA.index("age"), BODY_CRITERIA.index("body.size")
_FIRST_GENE = len(BODY_CRITERIA)
_STREAM = named_stream("cull")


@rule(Cull)
def doom(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused = _fault_in(model, state, order)
    if refused:
        return refused
    counters, eligible = state.counters[0], 0
    key = key_of(model.seed, counters.tick, counters.culls, _STREAM)
    counters.culls += 1
    for row in range(counters.creatures):
        if _is_eligible(model, state, order, row):
            scratch.turns[eligible] = row
            eligible += 1
    count = _how_many(order, eligible, uniform(key, 0))
    _put_first(model, state, order, scratch.turns[:eligible], count, absorb(key, 1))
    for row in scratch.turns[:count]:
        me = state.creatures[row]
        me.cause = Cause.CULLED
        if not order.carcass:  # burial clears away a carcass that has nothing in it
            counters.ledger.exported += me.body + me.energy
            me.body = me.energy = 0.0
    return GO_ON if count else DONE


@inlined
def _fault_in(model: Model, state: State, order: Order) -> int:
    """For a host of the native library, whose orders have not passed Cull's own checks."""
    if int(not math.isnan(order.share)) + int(order.count != NONE) + int(order.keep != NONE) != 1:
        return NOT_ONE_AMOUNT
    is_ranked = order.first != NONE and order.first != Ranking.RANDOM
    if order.by == NONE and (is_ranked or not (math.isnan(order.above) & math.isnan(order.below))):
        return NO_CRITERION
    if order.kind != NONE and not _has_criterion(model, order, order.kind):
        return NO_CRITERION
    if order.kind != NONE and order.sex != NONE and not model.kinds[order.kind].sexes.enabled:
        return NO_SEXES
    if order.above >= order.below:
        return NOTHING_BETWEEN
    for side in (order.y, order.width, order.height):
        if math.isnan(side) != math.isnan(order.x):
            return PART_OF_AREA
    x, y = to_tiles(model, order.x, order.y)
    return GO_ON if math.isnan(x) or on_map(state, x, y) else OFF_MAP


@inlined
def _is_eligible(model: Model, state: State, order: Order, row: int) -> bool:
    me = state.creatures[row]
    if order.kind != NONE and me.kind != order.kind:
        return False
    if order.guild != NONE and me.guild != order.guild:
        return False
    if order.sex != NONE and me.sex != order.sex:
        return False
    stage = stage_of(model, state, me)
    if stage == Stage.EGG if order.stage == NONE else stage != order.stage:
        return False
    if me.held or _is_outside(model, order, me) or not _has_criterion(model, order, me.kind):
        return False
    value = float32(_criterion(model, state, order, row))  # as precise as a gene
    # A threshold that was left out is NaN, with which any comparison is false.
    return not (value <= float32(order.above) or value >= float32(order.below))


@inlined
def _is_outside(model: Model, order: Order, me: Creature) -> bool:
    left, top = to_tiles(model, order.x, order.y)
    right, bottom = left + order.width / model.scale, top + order.height / model.scale
    return not (math.isnan(left) or (left <= float(me.x) < right and top <= float(me.y) < bottom))


@inlined
def _has_criterion(model: Model, order: Order, kind: int) -> bool:
    return bool(order.by < _FIRST_GENE or model.genes[kind, order.by - _FIRST_GENE].present)


@inlined
def _criterion(model: Model, state: State, order: Order, row: int) -> float:
    me = state.creatures[row]
    if order.by == _AGE:
        return age_of(model, state, me)
    if order.by == _SIZE:
        return float(me.bulk) * grown_share(me)
    return 0.0 if order.by == NONE else float(state.genes[row, order.by - _FIRST_GENE])


@inlined
def _how_many(order: Order, eligible: int, draw: float) -> int:
    if order.keep != NONE:
        return max(0, eligible - order.keep)
    # A share of 2.3 creatures is 3 with a chance of 0.3, and otherwise 2.
    return min(eligible, order.count if order.count != NONE else int(order.share * eligible + draw))


@inlined
def _rank(model: Model, state: State, order: Order, row: int) -> float:
    """The least is taken first."""
    if order.first == Ranking.RANDOM:
        return 0.0
    value = _criterion(model, state, order, row)
    return value if order.first == Ranking.LOWEST else -value


@inlined
def _put_first(model: Model, state: State, order: Order, rows: Array, count: int, key: Key) -> None:
    """Move the `count` of least rank to the front, with ties at random. It is a quickselect."""
    low, high = 0, len(rows)
    while low < count < high:
        key = absorb(key, 0)
        pivot = _rank(model, state, order, rows[_one_of(key, low, high)])
        tied, place, behind = low, low, high  # where those equal to the pivot, and past it, begin
        while place < behind:
            rank = _rank(model, state, order, rows[place])
            if rank > pivot:
                behind -= 1
                _swap(rows, place, behind)
                continue
            if rank < pivot:
                _swap(rows, place, tied)
                tied += 1
            place += 1
        if count <= tied:
            high = tied
        elif count >= behind:
            low = behind
        else:
            for place in range(tied, count):
                key = absorb(key, 0)
                _swap(rows, place, _one_of(key, place, behind))
            return


@inlined
def _one_of(key: Key, start: int, stop: int) -> int:
    return start + int(uniform(key, 1) * (stop - start))


@inlined
def _swap(rows: Array, one: int, other: int) -> None:
    rows[one], rows[other] = rows[other], rows[one]
