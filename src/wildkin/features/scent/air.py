"""Scent: marks that creatures leave on a coarse grid, and that spread and fade.

A stronger mark masks a weaker. Each cell keeps its strongest mark, and the strongest of any other
creature's, which is just enough for every creature to smell the world as if it had left none.
"""

from numpy import float32

from wildkin.engine.params import trait
from wildkin.engine.system import parallel, serial
from wildkin.features.scent.tables import Mark, Model, Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array, Table
from wildkin.sim.body.body import is_egg


@inlined
def _lines(model: Model, state: State, scratch: Scratch) -> int:
    """Return how many lines of cells the channels have, in a tick in which they spread."""
    is_due = state.counters[0].tick % model.air_ticks == 0
    return int(is_due * state.scent.shape[0] * state.scent.shape[1])


@parallel(_lines)
def copy_marks(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for line in range(start, stop):
        channel, y = divmod(line, state.scent.shape[1])
        cells, copies = state.scent[channel, y], scratch.old_scent[channel, y]
        for x in range(len(cells)):
            copies[x, 0], copies[x, 1] = cells[x, 0], cells[x, 1]


@parallel(_lines)
def spread(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for line in range(start, stop):
        channel, y = divmod(line, state.scent.shape[1])
        _spread_to(model, channel, scratch.old_scent[channel], state.scent[channel], y)


@inlined
def _spread_to(model: Model, channel: int, before: Array, cells: Array, y: int) -> None:
    (height, width), thinning = cells.shape[:2], model.thinning[channel]
    shares = (thinning.in_place, thinning.beside, thinning.aslant)
    for x in range(width):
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


@serial
def leave_marks(model: Model, state: State, scratch: Scratch) -> None:
    """Creatures leave their scent where they stand."""
    if state.counters[0].tick % model.air_ticks:
        return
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
