"""The indexes that let a command find its few rows in a world of any size.

sim/directory.py and sim/followers.py keep them up. They are zeros, and so take no memory, until a
command needs them.
"""

import numpy as np

from wildkin.engine.state import MAX_ACTOR_ROWS, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.chains import Chains, new_chains
from wildkin.runtime.id_table import IdTable, find, new_id_table
from wildkin.runtime.tables import Array, Int64, Table, table, zeros

BLOCK = 8  # tiles along the side of the squares that rows are filed under
# Searches count on a creature going no further than this in a tick, and on its target being no
# further off than this, unless the tick has noted it as loose.
LONGEST_LEAP, TETHER = 7, 16  # tiles
LOOSE = 128  # the sign bit of `Scratch.plans`, which no `plan_group` sets


class Turnover:
    """How the rows changed in the last tick, once its index had been made."""

    indexed: Int64  # the rows that the index has. Later ones were new.
    reached: Int64  # as many as there then came to be
    kept: Int64  # and were left. Later ones have gone to `Moves.new_rows`.
    loose: Int64  # how many are in `Moves.listed`


class Register(Bundle):
    """Of the creatures, or of the things."""

    ids: IdTable
    turnover: Table[Turnover]  # one row
    places: Chains  # its `filed` rows are in it, or in the tick's index, or were new in that tick
    listed: Array  # two numbers a row: those that a search has found, and space to sort them in


class Directory(Bundle):
    creatures: Register
    things: Register
    spawners: Chains  # by place. They have no ids, and never move.
    listed_spawners: Array  # as `Register.listed`
    # Creatures by their target: a creature, then a thing, then an actor. `filed` is as for places.
    followers: Chains


def new_directory(state: State) -> Directory:
    down, across = (side // BLOCK + 1 for side in state.terrain.shape)
    sizes = len(state.creatures), len(state.things)
    creatures, things = (
        Register(
            new_id_table(rows),
            table(Turnover, 1),
            new_chains(down * across, rows),
            zeros(2 * rows, np.int32),
        )
        for rows in sizes
    )
    return Directory(
        creatures=creatures,
        things=things,
        spawners=new_chains(down * across, len(state.spawners)),
        listed_spawners=zeros(2 * len(state.spawners), np.int32),
        followers=new_chains(sum(sizes) + MAX_ACTOR_ROWS, sizes[0]),
    )


@inlined
def creature_row(state: State, directory: Directory, id: int) -> int:
    """Return the row of the living creature that has an id, or NONE."""
    return find(directory.creatures.ids, state.creatures, state.counters[0].creatures, id)


@inlined
def thing_row(state: State, directory: Directory, id: int) -> int:
    return find(directory.things.ids, state.things, state.counters[0].things, id)


@kernel
def look_up(state: State, directory: Directory, id: int, is_thing: bool) -> int:
    """Either of those, for Python to call."""
    return thing_row(state, directory, id) if is_thing else creature_row(state, directory, id)
