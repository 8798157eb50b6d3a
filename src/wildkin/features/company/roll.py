"""Finds rows by id. Links between creatures are ids, because rows move."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.scratch import RollEntry, Scratch
from wildkin.engine.state import State, in_use
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined

_SPREAD = 40503  # odd, so that runs of ids don't lie in runs of slots


@serial
def call_roll(model: Model, state: State, scratch: Scratch) -> None:
    """Also clears each creature's company, for the systems that follow to fill in."""
    for row in range(state.counters[0].creatures):
        me, company = state.creatures[row], state.company[row, 0]
        company.leader, company.hidden = NONE, False
        company.x = company.y = company.spacing = 0.0
        company.might = company.guard = company.entrance = 0.0
        enrol(state, scratch, me.id, row)


@inlined
def thing_key(thing_id: int) -> int:
    """Return what a thing is enrolled under. It is neither a creature's id nor NONE."""
    return NONE - 1 - thing_id


@inlined
def enrol(state: State, scratch: Scratch, key: int, row: int) -> None:
    """Make a row findable for the rest of this tick."""
    entry = _entry_for(state, scratch, key)
    entry.id, entry.row, entry.until = key, row, state.counters[0].tick + 1


@inlined
def row_for(state: State, scratch: Scratch, key: int) -> int:
    """Return the row that was enrolled under a key in this tick, or NONE."""
    entry = _entry_for(state, scratch, key)
    return int(entry.row) if entry.until > state.counters[0].tick else NONE


@inlined
def _entry_for(state: State, scratch: Scratch, key: int) -> RollEntry:
    mask, tick = len(scratch.roll) - 1, state.counters[0].tick
    slot = (key & mask) * _SPREAD & mask
    while scratch.roll[slot].until > tick and scratch.roll[slot].id != key:
        slot = (slot + 1) & mask
    return scratch.roll[slot]


def name_of(engine: Engine, creature_id: int) -> str:
    """Return how an explanation names a creature."""
    creatures = in_use(engine.state).creatures
    for kind in creatures["kind"][creatures["id"] == creature_id]:
        return f"{engine.names.kinds[kind]} {creature_id}"
    return "one that has just died"
