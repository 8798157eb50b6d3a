"""Matching two creatures by putting one down beside the other."""

import math

import numpy as np

from wildkin.engine.codes import NONE, MatingBlocker
from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.orders import run_steps
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.features.hand.gifts import impose_plan, swallow
from wildkin.features.hand.rebuffs import note_rebuff
from wildkin.runtime import maths
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Array
from wildkin.sim.actions.turns import claim
from wildkin.sim.directory import creatures_in, square
from wildkin.sim.followers import interrupt_creature, refile
from wildkin.sim.heredity.outlook import breeding_blocker
from wildkin.sim.heredity.sexes import suitor_first
from wildkin.sim.land.gaits import can_stand
from wildkin.sim.land.paths import can_touch, offset
from wildkin.sim.mind.readiness import (
    is_past_threshold,
    mating_blockers,
    mismatch,
    occupation,
    readiness,
)

_NEARNESS = 0.9  # of the reach, so that rounding leaves the two within it


def are_ready(engine: Engine, rows: Array) -> Array:
    """For each row, whether its `readiness` is NOTHING."""
    return np.asarray(mating_blockers(engine, rows) == MatingBlocker.NOTHING)


COLUMNS = (
    Column("held", "flag", "Whether the hand holds it.", stored("held")),
    Column("ready", "flag", "Whether the hand could match it now.", are_ready, ("browser",)),
)


def match_with(engine: Engine, row: int, partner_row: int) -> None:
    """With this one or with nobody. Both are marked as matched, so that no other can cut in."""
    model, state = engine.model, engine.state
    me, partner = state.creatures[row], state.creatures[partner_row]
    if own := readiness(engine, row):
        note_rebuff(engine, row, unmatched=own, unmatched_by=me.id)
        return
    swallow(engine, partner_row)
    if theirs := _hindrance_as_named(engine, row, partner_row):
        note_rebuff(engine, row, unmatched=theirs, unmatched_by=partner.id)
        return
    suitor, courted = _join(engine, row, partner_row)
    claim(model, state, suitor)
    refile(*engine.tables, courted)
    state.creatures[courted].matched = True


def match_with_nearest(engine: Engine, row: int) -> None:
    """The rule of Orphibs II: it must be past its threshold, and takes the nearest that is fit."""
    model, state = engine.model, engine.state
    me = state.creatures[row]
    if model.kinds[me.kind].mating == NONE or me.controlled:
        return
    own, beside = breeding_blocker(model, state, me), kin_beside(engine, row)
    if not (own or is_past_threshold(model, state, row)):
        own = MatingBlocker.CONTENT
    if own or not beside:
        note_rebuff(engine, row, unmatched=own or MatingBlocker.ALONE, unmatched_by=me.id)
        return
    for other in beside:
        swallow(engine, other)
    theirs = [_hindrance_as_mate(engine, row, other) for other in beside]
    if all(theirs):
        note_rebuff(engine, row, unmatched=theirs[0], unmatched_by=state.creatures[beside[0]].id)
        return
    partner_row = beside[theirs.index(MatingBlocker.NOTHING)]
    suitor, courted = _join(engine, row, partner_row)
    if model.actions[me.kind, model.kinds[me.kind].mating].exclusive:
        claim(model, state, suitor)
        refile(*engine.tables, courted)


def _join(engine: Engine, row: int, partner_row: int) -> tuple[int, int]:
    """Bring it within reach at once, or the partner could walk off. Return the suitor first."""
    model, state = engine.model, engine.state
    me, partner = state.creatures[row], state.creatures[partner_row]
    run_steps(engine, interrupt_creature, creature=partner_row)  # out of its bed, talk or dance
    rows, mating = suitor_first(state, row, partner_row), model.kinds[me.kind].mating
    impose_plan(engine, rows[0], mating, rows[1])
    near = _NEARNESS * model.actions[me.kind, mating].reach
    if not can_touch(model, state, me.x, me.y, partner.x, partner.y, near):
        bearing = maths.atan2(me.y - partner.y, me.x - partner.x)
        x, y = offset(float(partner.x), float(partner.y), bearing, near)
        fits = can_stand(model, state, me.gait, x, y)
        fits = fits and can_touch(model, state, x, y, partner.x, partner.y, math.inf)
        me.x, me.y = (x, y) if fits else (partner.x, partner.y)
        me.last_x, me.last_y = me.x, me.y
        refile(*engine.tables, row)
    suitor, courted = (state.creatures[it] for it in rows)
    suitor.goal_x, suitor.goal_y, suitor.arrived = courted.x, courted.y, True
    return rows


def kin_beside(engine: Engine, row: int) -> list[int]:
    """Rows, the nearest first, of those with no wall or fence between."""
    model, state = engine.model, engine.state
    me = state.creatures[row]
    found = _list_near(*engine.tables, row)
    rows = engine.scratch.directory.creatures.listed[:found]
    others = state.creatures[rows]
    distance = maths.hypot(others["x"] - me.x, others["y"] - me.y)
    kin = (others["kind"] == me.kind) & (others["id"] != me.id)
    kin &= ~others["held"] & ~others["controlled"]
    near = np.flatnonzero(kin & (distance <= model.kinds[me.kind].breeding.beside))
    return [
        int(rows[other])
        for other in near[np.lexsort((others["id"][near], distance[near]))].tolist()
        if can_touch(model, state, me.x, me.y, others[other].x, others[other].y, math.inf)
    ]


@kernel
def _list_near(model: Model, state: State, scratch: Scratch, row: int) -> int:
    me = state.creatures[row]
    box = square(me.x, me.y, model.kinds[me.kind].breeding.beside)
    return len(creatures_in(state, scratch, box)[0])


def _hindrance_as_mate(engine: Engine, row: int, other_row: int) -> MatingBlocker:
    model, state, other = engine.model, engine.state, engine.state.creatures[other_row]
    if why := mismatch(engine, row, other_row):
        return why
    return breeding_blocker(model, state, other) or occupation(model, state, other)


def _hindrance_as_named(engine: Engine, row: int, other_row: int) -> MatingBlocker:
    """Any creature may be named, even one that `kin_beside` would leave out. It need not wish."""
    other = engine.state.creatures[other_row]
    if other.kind != engine.state.creatures[row].kind:
        return MatingBlocker.OTHER_KIND
    if other.held:
        return MatingBlocker.HELD
    why = _hindrance_as_mate(engine, row, other_row) or readiness(engine, other_row)
    return MatingBlocker.NOTHING if why == MatingBlocker.CONTENT else why
