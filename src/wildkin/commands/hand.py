"""The hand: picking creatures up, and matching them by putting one down beside another."""

import math

import numpy as np

from wildkin.commands.gifts import impose_plan, swallow
from wildkin.core.errors import CommandError
from wildkin.core.rows import Array
from wildkin.genetics.similarity import similarity
from wildkin.habitat.paths import can_touch, is_open, offset
from wildkin.life.alteration import interrupt
from wildkin.life.body import hindrance
from wildkin.life.turns import claim
from wildkin.mind.readiness import list_hindrances
from wildkin.model.codes import NONE, Hindrance, Verb
from wildkin.model.engine import Engine
from wildkin.model.state import in_use

_NEARNESS = 0.9  # of the reach, so that rounding leaves the two within it


def readiness(engine: Engine, row: int) -> Hindrance:
    """Why a creature would make no match if it were put down now beside a fit partner."""
    return Hindrance(_hindrances(engine, np.array([row]))[0])


def are_ready(engine: Engine, rows: Array) -> Array:
    """For each row, whether its `readiness` is NOTHING."""
    return np.asarray(_hindrances(engine, rows) == Hindrance.NOTHING)


def _hindrances(engine: Engine, rows: Array) -> Array:
    found = np.empty(len(rows), np.int8)
    list_hindrances(engine.model, engine.state, np.array(rows, np.int64), found)
    return found


def pick_up(engine: Engine, row: int) -> None:
    me = engine.state.creatures[row]
    if me.held:
        raise CommandError(
            f"Creature {me.id} is already held. Drop it first.", "That creature is already held."
        )
    swallow(engine, row)
    me.held = True
    interrupt(engine.model, engine.state, row, row + 1)


def let_go(engine: Engine, row: int) -> None:
    model, state = engine.model, engine.state
    me = state.creatures[row]
    me.held = False
    mating = model.kinds[me.kind].mating
    if mating == NONE or me.controlled:
        return
    own, beside = readiness(engine, row), kin_beside(engine, row)
    if own or not beside:
        me.unmatched, me.unmatched_by = own or Hindrance.ALONE, me.id
        return
    for other in beside:
        swallow(engine, other)
    hindrances = [_hindrance_as_mate(engine, row, other) for other in beside]
    if all(hindrances):
        me.unmatched, me.unmatched_by = hindrances[0], state.creatures[beside[0]].id
        return
    partner = beside[hindrances.index(Hindrance.NOTHING)]
    interrupt(model, state, partner, partner + 1)  # out of its bed, its talk or another's dance
    impose_plan(engine, row, mating, partner)
    _join(engine, row, partner)


def _join(engine: Engine, row: int, partner_row: int) -> None:
    """Take hold at once, or the partner could walk off or be taken by a passing suitor."""
    model, state = engine.model, engine.state
    me, partner = state.creatures[row], state.creatures[partner_row]
    near = _NEARNESS * model.actions[me.kind, me.action].reach
    if math.hypot(me.x - partner.x, me.y - partner.y) > near:
        bearing = math.atan2(me.y - partner.y, me.x - partner.x)
        x, y = offset(float(partner.x), float(partner.y), bearing, near)
        me.x, me.y = (x, y) if is_open(model, state, x, y) else (partner.x, partner.y)
        me.last_x, me.last_y = me.x, me.y
    me.goal_x, me.goal_y, me.arrived = partner.x, partner.y, True
    if model.actions[me.kind, me.action].exclusive:
        claim(model, state, row)


def kin_beside(engine: Engine, row: int) -> list[int]:
    """Rows, the nearest first, of those with no wall between."""
    model, state = engine.model, engine.state
    me, others = state.creatures[row], in_use(state).creatures
    distance = np.hypot(others["x"] - me.x, others["y"] - me.y)
    kin = (others["kind"] == me.kind) & (others["id"] != me.id)
    kin &= ~others["held"] & ~others["controlled"]
    near = np.flatnonzero(kin & (distance <= model.kinds[me.kind].breeding.beside))
    return [
        other
        for other in near[np.lexsort((others["id"][near], distance[near]))].tolist()
        if can_touch(model, state, me.x, me.y, others[other].x, others[other].y, math.inf)
    ]


def _hindrance_as_mate(engine: Engine, row: int, other_row: int) -> Hindrance:
    model, state = engine.model, engine.state
    other = state.creatures[other_row]
    alike = similarity(model, other.kind, state.genes[row], state.genes[other_row])
    if alike < model.kinds[other.kind].breeding.compatibility:
        return Hindrance.TOO_UNLIKE
    verb = NONE if other.action == NONE else model.actions[other.kind, other.action].verb
    matched = (
        verb == Verb.MATE and state.creatures[other.target if other.led else other_row].matched
    )
    free = Hindrance.UNAPPROACHABLE if matched or verb == Verb.FLEE else Hindrance.NOTHING
    return hindrance(model, state, other) or free
