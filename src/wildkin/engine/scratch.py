"""Working tables. All are derived from the state, so none is saved."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import numpy as np

from wildkin.engine.codes import GUILDS, OUTSIDE_TERMS, THING_LAYERS
from wildkin.engine.directory import Directory, new_directory
from wildkin.engine.earthworks import Earthworks, new_earthworks
from wildkin.engine.events import EventBuffer
from wildkin.engine.layout import Layout, Owner, layouts, owned_by
from wildkin.engine.logs import new_event_buffer
from wildkin.engine.look import Look, new_look
from wildkin.engine.params import Model
from wildkin.engine.state import Option, State
from wildkin.engine.workspace import Workspace, new_workspace
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.grid import Grid, new_grid
from wildkin.runtime.tables import (
    Array,
    Flag,
    Float32,
    Float64,
    Int32,
    Int64,
    Table,
    as_bytes,
    borrowed,
    table,
    zeros,
)

ORDER_WORDS = 512  # enough for every gene, need and named allele


class Palate:
    """How a creature and living food bear on each other in this tick. A feature fills it in."""

    shuns_from: Float32  # it passes by living food whose warning is this or more
    rejects: Flag  # a bite of living food would not stay down
    bit: Int32  # the row of the living food that it has bitten, or NONE


class TickCounts:
    """What one system of a tick leaves for later ones."""

    # So many of the first rows have their notes, from rotting and from metabolising.
    noted_things: Int64
    noted_creatures: Int64
    sorted_things: Int64  # the rows that their index has, or 0 if it must be sorted anew
    thinkers: Int64
    couples: Int64  # the rows in use of `Scratch.couples`
    newborn: Int64  # they are the last rows, until the dead are buried
    have_moved: Flag  # rows have just been given new places
    reorders: Flag  # that is the index putting them all in order
    is_sampling: Flag  # this tick ends with a row of history


class Haul:
    """What a command took out of the world."""

    type_id: Int64
    energy: Float64
    creature: Int64  # with the next, whose carcass it was, or NONE
    kind: Int64


class Outcome:
    """What one step of a command leaves for later ones, and for whoever gave it."""

    code: Int64  # GO_ON, DONE or a refusal
    creature: Int64  # the row that it is about, or the first of its newcomers
    thing: Int64  # likewise
    taken: Haul
    details: Annotated[Array, (np.int64, (2,))]  # for the words of a refusal


class Moves(Bundle):
    """Every table that has a row for each creature, or for each thing, and where those rows go."""

    tables: tuple[Array, ...]  # as bytes, so that one kernel can move the rows of all
    blanks: tuple[Array, ...]  # for each, a row of its defaults
    new_rows: Array  # [old row] of those that are shifted, or NONE for one that is gone
    old_rows: Array  # [new row], when rows are put in order
    listed: Array  # rows: the cycles that `plan_order` makes, or those that have some note


class Scratch(Bundle):
    """A feature adds its own tables in a subclass, with `working`."""

    counts: Table[TickCounts]  # one row
    space: Workspace  # each thread's scratch differs only in this
    order: Array  # words, which begin with the command that is being carried out
    outcome: Table[Outcome]  # one row
    directory: Directory
    creature_moves: Moves
    thing_moves: Moves
    creature_grid: Grid  # creatures, by their layer, and a last one for those out of reach
    thing_grid: Grid  # things, a layer for each ThingLayer, and a last one for those held or given
    # [gait, place, y, x]: steps to ground that suits the gait, then to each visited terrain
    distances: Array
    land: Earthworks
    notes: Array  # [creature]: bits that a parallel stage leaves for the serial one that follows
    thing_notes: Array  # [thing]: likewise
    thinkers: Array  # the rows of this tick's thinkers
    grouped: Array  # places in `thinkers`, grouped by plan
    plans: Array  # [creature]: its `plan_group`, as the tick began, and later perhaps LOOSE
    targets: Array  # [creature]: its target's row, as the tick ended
    shifted: Array  # [1 + row]: a bit each, if that creature or thing has just moved or gone
    rotted: Array  # [thing]: the energy that it lost in this tick
    followers: Array  # [creature]: rows, for any parallel system to list its own in
    turns: Array  # two integers for each creature, for any serial system to list rows in
    # engine/options.py says how these are laid out.
    options: Table[Option]  # [slot]
    terms: Array  # [slot, term]: of each option's score
    first_slots: Array  # [thinker]
    option_counts: Array  # [thinker]
    most_options: int  # that one thinker can have
    claimed_slots: Array  # [share]: any thread may add to these
    couples: Array  # [couple, 2]: rows that mated in this tick, once for each child
    killers: Array  # [creature]: the row of the one that has just killed it, or an `actor_id`
    buffer: EventBuffer
    look: Look
    # These two are empty unless some food is alive.
    palates: Table[Palate]  # [creature]
    warnings: Array  # [thing]: how off-putting it looks


def working(make: Callable[[Any, Any], Array]) -> Any:
    """Declare a table of a feature's Scratch. `make` takes the model and state of any world."""
    return dataclasses.field(metadata={"make": make})


@inlined
def last_sample(scratch: Scratch) -> Any:
    """The row of history that has just been added, in a tick that `is_sampling`."""
    return scratch.buffer.history[scratch.buffer.counts[0].history - 1]


def new_moves(state: State, owner: Owner) -> Moves:
    named = {name: getattr(state, name) for name in owned_by(state, owner)}
    blanks = (_blank(layouts(state)[name], rows.shape[1:]) for name, rows in named.items())
    # A row more than there can be, so that none of these is empty.
    lists = (zeros(len(named[owner]) + 1, np.int32) for _ in range(3))
    return Moves(tuple(map(as_bytes, named.values())), tuple(blanks), *lists)


@cache
def _blank(layout: Layout, shape: tuple[int, ...]) -> Array:
    blank = layout.blank(1, *shape)
    return as_bytes(np.zeros_like(blank) if layout.on_demand else blank)


def new_scratch(
    sort: type[Scratch],
    model: Model,
    state: State,
    distances: Array,
    blanks: dict[str, Array],
    thinkers: int | None = None,
    threads: int = 1,
) -> Scratch:
    """It has room for the options of so many `thinkers`, or else of every creature."""
    height, width = state.terrain.shape
    creatures = len(state.creatures)
    thinkers = creatures if thinkers is None else thinkers
    most_options = model.actions.shape[1] * int(model.kinds["mind"]["best_of"].max())
    terms = OUTSIDE_TERMS + state.terms.shape[2]
    is_alive = bool(model.things["is_alive"].any())
    moves = new_moves(state, "creatures"), new_moves(state, "things")
    makers = {it.name: it.metadata["make"] for it in dataclasses.fields(sort) if it.metadata}
    # Options are in use only from sensing to choosing. Lists for other times share their memory.
    options = table(Option, thinkers * most_options)
    return sort(
        counts=table(TickCounts, 1),
        space=new_workspace(max(rows.shape[1] for it in moves for rows in it.tables)),
        order=np.zeros(ORDER_WORDS, np.int64),
        outcome=table(Outcome, 1),
        directory=new_directory(state),
        creature_moves=moves[0],
        thing_moves=moves[1],
        creature_grid=new_grid(width, height, GUILDS + 1, creatures),
        thing_grid=new_grid(width, height, THING_LAYERS + 1, len(state.things)),
        distances=distances,
        land=new_earthworks(height, width, distances.shape[0], distances.shape[1], options),
        notes=zeros(creatures, np.int8),
        thing_notes=zeros(len(state.things), np.int8),
        thinkers=zeros(creatures, np.int32),
        grouped=zeros(creatures, np.int32),
        plans=zeros(creatures, np.int8),
        targets=zeros(creatures, np.int32),
        shifted=zeros(1 + creatures + len(state.things), np.int8),
        rotted=borrowed(options, len(state.things), np.float64),
        followers=zeros(creatures, np.int32),
        turns=zeros(2 * creatures, np.int64),
        options=options,
        terms=zeros((thinkers * most_options, terms), np.float32),
        first_slots=zeros(thinkers, np.int64),
        option_counts=zeros(thinkers, np.int32),
        most_options=most_options,
        claimed_slots=np.zeros(threads, np.int64),
        couples=zeros((creatures, 2), np.int32),
        killers=borrowed(options, creatures, np.int32),
        palates=table(Palate, creatures * is_alive),
        warnings=zeros(len(state.things) * is_alive, np.float32),
        buffer=new_event_buffer(state, blanks),
        look=new_look(state),
        **{name: make(model, state) for name, make in makers.items()},
    )
