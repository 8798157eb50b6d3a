"""The grid of scent, and the settings of scent as kernels read them."""

import math

from wildkin.engine import params, scratch
from wildkin.engine import state as core
from wildkin.engine.build import Builder
from wildkin.engine.layout import per_world
from wildkin.engine.limits import SHARE
from wildkin.engine.params import Trait, derived
from wildkin.engine.scratch import working
from wildkin.runtime import maths
from wildkin.runtime.tables import (
    Array,
    Float32,
    Float64,
    Int64,
    Matrix,
    Table,
    column,
    table,
)


class Mark:
    """One creature's scent in one cell."""

    strength: Float32 = column(SHARE)  # 0 for none
    source: Int64  # its id


class SmellParams:
    """What one kind makes of one channel of scent."""

    emits: Trait
    responses: Trait
    courting_emits: Trait
    courting_responses: Trait


class Thinning:
    """The share of a mark that is left after one interval, by where it has got to."""

    in_place: Float64
    beside: Float64
    aslant: Float64


class State(core.State):
    # [scent, y, x, rank]: a cell's strongest mark, and the strongest of another source
    scent: Array = per_world(Mark, lambda it, _: (len(it.scents), *it.air.shape(it.map), 2))


def _smells(builder: Builder) -> Array:
    scenario = builder.scenario
    rows: Array = table(SmellParams, len(scenario.kinds), len(scenario.scents))
    for kind, rules in enumerate(scenario.biologies.values()):
        for channel, name in enumerate(scenario.scents):
            amounts = {setting: by_scent.get(name, 0) for setting, by_scent in rules.smell}
            builder.fill(rows[kind, channel], rules.smell, **amounts)
    return rows


def _thinning(builder: Builder) -> Array:
    scenario, air = builder.scenario, builder.scenario.air
    seconds = scenario.ticks(air.interval) * scenario.time.tick
    rows: Array = table(Thinning, len(scenario.scents))
    for channel, scent in enumerate(scenario.scents.values()):
        kept = maths.power(0.5, seconds / scent.half_life)
        carried = maths.power(0.5, air.cell / scent.half_distance)
        rows[channel] = kept, kept * carried, kept * maths.power(carried, math.sqrt(2))
    return rows


class Model(params.Model):
    smells: Matrix[SmellParams] = derived(_smells)  # [kind, scent]
    thinning: Table[Thinning] = derived(_thinning)  # [scent]
    air_ticks: int = derived(lambda it: it.scenario.ticks(it.scenario.air.interval))
    air_cell: int = derived(lambda it: it.scenario.air.cell)  # tiles
    faintest: float = derived(lambda it: float(it.scenario.air.faintest))


class Scratch(scratch.Scratch):
    old_scent: Array = working(lambda _, state: table(Mark, *state.scent.shape))
