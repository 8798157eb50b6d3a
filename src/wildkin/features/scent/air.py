"""Scent: marks that creatures leave on a coarse grid, and that spread and fade.

A stronger mark masks a weaker. Each cell keeps its strongest mark, and the strongest of any other
creature's, which is just enough for every creature to smell the world as if it had left none.
"""

from numpy import float32

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.features.scent.tables import Mark, Model, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array, Table
from wildkin.sim.body.body import is_egg


def spread(engine: Engine) -> None:
    model = Model.of(engine)
    if engine.counters.tick % model.air_ticks:
        return
    for channel, cells in enumerate(State.of(engine).scent):
        before = cells.view("u1").copy().view(cells.dtype)  # NumPy copies records field by field
        engine.pool.run(
            cells[..., 0].size, lambda _, *span: _spread(model, channel, before, cells, *span)
        )


@kernel
def _spread(model: Model, channel: int, before: Array, cells: Array, start: int, stop: int) -> None:
    (height, width), thinning = cells.shape[:2], model.thinning[channel]
    shares = (thinning.in_place, thinning.beside, thinning.aslant)
    for number in range(start, stop):
        y, x = divmod(number, width)
        marks = cells[y, x]
        for mark in marks:
            mark.strength, mark.source = 0.0, 0
        for from_y in range(max(0, y - 1), min(height, y + 2)):
            for from_x in range(max(0, x - 1), min(width, x + 2)):
                share = shares[abs(from_x - x) + abs(from_y - y)]
                for rank in range(len(marks)):
                    mark = before[from_y, from_x, rank]
                    leave(marks, mark.strength * share, mark.source, model.faintest)


@inlined
def leave(marks: Table[Mark], strength: float, source: int, faintest: float) -> None:
    first, second = marks[0], marks[1]
    if strength < faintest or float32(strength) <= second.strength:
        return
    if source == first.source:
        first.strength = max(first.strength, strength)
    elif float32(strength) > first.strength:
        second.strength, second.source = first.strength, first.source
        first.strength, first.source = strength, source
    else:
        second.strength, second.source = strength, source


@inlined
def strength_to(smeller: int, cells: Array, x: int, y: int) -> float:
    """How strong a channel is in a cell, to the creature with this id. The edge runs on."""
    x, y = min(max(x, 0), cells.shape[1] - 1), min(max(y, 0), cells.shape[0] - 1)
    return float(cells[y, x, 1 if cells[y, x, 0].source == smeller else 0].strength)


def leave_marks(engine: Engine) -> None:
    """Creatures leave their scent where they stand."""
    model = Model.of(engine)
    if engine.counters.tick % model.air_ticks == 0:
        _mark(model, State.of(engine))


@kernel
def _mark(model: Model, state: State) -> None:
    cell = model.air_cell
    for row in range(state.counters[0].creatures):
        me, genome = state.creatures[row], state.genes[row]
        if me.held or is_egg(state, me):
            continue
        for channel in range(len(state.scent)):
            params = model.smells[me.kind, channel]
            strength = trait(params.emits, genome) + me.willing * trait(
                params.courting_emits, genome
            )
            marks = state.scent[channel, int(me.y) // cell, int(me.x) // cell]
            leave(marks, min(1.0, strength), me.id, model.faintest)
