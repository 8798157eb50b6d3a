"""Slowing a kind's breeding near the top of its range, and hurrying it near the bottom."""

from wildkin.engine.codes import Cause, named_stream
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.numbers.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform

_CONCEPTION = named_stream("conception near the top of the range")


@serial
def take_stock(model: Model, state: State, scratch: Scratch) -> None:
    set_outlooks(model, state)


@inlined
def set_outlooks(model: Model, state: State) -> None:
    _count(state)
    for kind, bounds in enumerate(model.bounds):
        params, outlook = model.kinds[kind].numbers, state.outlooks[kind]
        lack = scarcity(model, state, kind)
        outlook.is_full = 0 < bounds.most <= state.herds[kind].alive
        outlook.haste = 1 + (params.haste - 1) * lack
        outlook.mate_range = params.mate_range * lack


@inlined
def _count(state: State) -> None:
    """A species counts its members until they are buried."""
    for herd in state.herds:
        herd.alive = 0
    for lineage in state.lineages[: state.counters[0].lineages]:
        state.herds[lineage.kind].alive += lineage.population


@inlined
def _margin(model: Model, kind: int) -> float:
    """In creatures."""
    bounds = model.bounds[kind]
    return model.kinds[kind].numbers.margin * (bounds.most - bounds.fewest)


@inlined
def scarcity(model: Model, state: State, kind: int) -> float:
    """From 1 at the bottom of the range and below, to 0 past the margin."""
    fewest = float(model.bounds[kind].fewest)
    margin = min(fewest, _margin(model, kind))
    return min(1.0, max(0.0, (fewest + margin - state.herds[kind].alive) / max(1.0, margin)))


@inlined
def chance_of_young(model: Model, state: State, kind: int) -> float:
    """From 1 below the upper margin, to 0 at the top of the range."""
    most = model.bounds[kind].most
    room = (most - state.herds[kind].alive) / max(1.0, _margin(model, kind))
    return min(1.0, max(0.0, room)) if most else 1.0


@serial
def limit_births(model: Model, state: State, scratch: Scratch) -> None:
    """Keep the couples that will have a child, in order."""
    counts, couples, kept = scratch.counts[0], scratch.couples, 0
    if not counts.couples:
        return
    _count(state)
    for me in state.creatures[: state.counters[0].creatures]:
        if me.cause != Cause.ALIVE:
            state.herds[me.kind].alive -= 1
    for couple in range(counts.couples):
        suitor = state.creatures[couples[couple, 0]]
        key = key_of(model.seed, state.counters[0].tick, suitor.id, _CONCEPTION)
        if uniform(key, couple) < chance_of_young(model, state, suitor.kind):
            couples[kept, 0], couples[kept, 1] = couples[couple, 0], couples[couple, 1]
            state.herds[suitor.kind].alive += 1
            kept += 1
    counts.couples = kept
