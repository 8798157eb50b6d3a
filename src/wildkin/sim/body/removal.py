"""Takes rows out between ticks. It leaves what the tick's burial and compaction would."""

from wildkin.engine.codes import NONE
from wildkin.engine.directory import Register
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import State
from wildkin.runtime import id_table
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.body.death import bury_row
from wildkin.sim.compaction import is_spent, vacate
from wildkin.sim.directory import refile_spawner, refile_thing
from wildkin.sim.followers import aim_at_thing, redirect, refile
from wildkin.sim.heredity.shuffling import bequeath_rows


@rule(BaseCommand)
def bury_one(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Bury and remove the outcome's creature, which has a cause of death, unless it is NONE."""
    counters, row = state.counters[0], scratch.outcome[0].creature
    if row != NONE:
        bequeath_rows(model, state, scratch, row, row + 1)
        bury_row(model, state, scratch, row)
        _remove_creature(model, state, scratch, row)
    scratch.outcome[0].thing = counters.things - 1  # any carcass, which may have nothing in it
    return GO_ON


@inlined
def _remove_creature(model: Model, state: State, scratch: Scratch, row: int) -> None:
    counters = state.counters[0]
    last, directory = counters.creatures - 1, scratch.directory
    id_table.enter_new(directory.creatures.ids, state.creatures, last + 1)
    _fill_hole(model, state, scratch, scratch.creature_moves, directory.creatures, row, last, 0)
    counters.creatures, directory.followers.filed[0] = last, min(directory.followers.filed[0], last)
    if row < last:
        id_table.enter(directory.creatures.ids, state.creatures[row].id, row)
        refile(model, state, scratch, row)


@rule(BaseCommand)
def clear_if_spent(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Remove the outcome's thing, if there is one and it is food with no energy left."""
    counters, things, row = state.counters[0], scratch.directory.things, scratch.outcome[0].thing
    if row == NONE or not is_spent(model, state.things[row]):
        return GO_ON
    last, first_aim = counters.things - 1, aim_at_thing(state, 0)
    id_table.enter_new(things.ids, state.things, last + 1)
    _fill_hole(model, state, scratch, scratch.thing_moves, things, row, last, first_aim)
    counters.things = last
    if row < last:
        id_table.enter(things.ids, state.things[row].id, row)
        refile_thing(state, scratch, row)
    return GO_ON


@inlined
def _fill_hole(
    model: Model,
    state: State,
    scratch: Scratch,
    moves: Moves,
    register: Register,
    row: int,
    last: int,
    first_aim: int,
) -> None:
    """The last row takes the place of one that is gone."""
    for old in (row, last):
        redirect(model, state, scratch, first_aim + old, NONE if old == row else row)
    in_tick, moves.new_rows[last] = moves.new_rows[last], row if row < last else NONE
    vacate(moves, last, last + 1)
    moves.new_rows[last] = in_tick  # which searches still read
    register.ids.fill[0].rows = last
    register.places.filed[0] = min(register.places.filed[0], last)


@inlined
def fell(state: State, scratch: Scratch, rows: Array) -> None:
    """Remove some that `spawners_in` has just found, in order. The last rows fill the holes."""
    counters = state.counters[0]
    for place in range(len(rows) - 1, -1, -1):
        row, last = rows[place], counters.spawners - 1
        state.spawners[row] = state.spawners[last]
        refile_spawner(state, scratch, row)
        counters.spawners = scratch.directory.spawners.filed[0] = last


BURIAL_OF_ONE = (bury_one, clear_if_spent)
