"""The hand: picking creatures up, and matching them by putting one down beside another."""

import math

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.genetics.similarity import similarity
from wildkin.habitat.paths import is_open, offset
from wildkin.life.alteration import interrupt
from wildkin.life.body import hindrance, is_approachable
from wildkin.life.plan import begin_plan
from wildkin.life.turns import claim
from wildkin.mind.threshold import urgency
from wildkin.model.codes import NONE, Hindrance
from wildkin.model.engine import Engine
from wildkin.model.state import in_use

_NEARNESS = 0.9  # of the reach, so that rounding leaves the two within it
_WORTH_OF_A_MATCH = 2.0  # above any one need's score, so that it will wait for this mate


def pick_up(engine: Engine, row: int) -> None:
    me = engine.state.creatures[row]
    if me.held:
        raise WildkinError(f"Creature {me.id} is already held. Drop it first.")
    me.held = True
    interrupt(engine.model, engine.state, row, row + 1)


def let_go(engine: Engine, row: int) -> None:
    model, state = engine.model, engine.state
    me = state.creatures[row]
    me.held = False
    mating = model.kinds[me.kind].mating
    if mating == NONE:
        return
    eager = urgency(model.actions[me.kind, mating], state.genes[row], state.needs[row]) > 0
    own = hindrance(model, state, me) or (Hindrance.NOTHING if eager else Hindrance.CONTENT)
    beside = _kin_beside(engine, row)
    if own or not beside:
        me.unmatched, me.unmatched_by = own or Hindrance.ALONE, me.id
        return
    hindrances = [_hindrance_as_mate(engine, row, other) for other in beside]
    if all(hindrances):
        me.unmatched, me.unmatched_by = hindrances[0], state.creatures[beside[0]].id
        return
    partner = beside[hindrances.index(Hindrance.NOTHING)]
    begin_plan(me, mating, partner)
    _join(engine, row, partner)
    me.worth, me.matched = _WORTH_OF_A_MATCH, True
    me.decided, me.offered = engine.tally.tick, -1
    state.felt[row] = state.needs[row]
    state.considered[row]["action"] = NONE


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


def _kin_beside(engine: Engine, row: int) -> list[int]:
    """Rows, the nearest first."""
    me, others = engine.state.creatures[row], in_use(engine.state).creatures
    distance = np.hypot(others["x"] - me.x, others["y"] - me.y)
    kin = (others["kind"] == me.kind) & ~others["held"] & (others["id"] != me.id)
    near = np.flatnonzero(kin & (distance <= engine.model.kinds[me.kind].breeding.beside))
    return [int(other) for other in near[np.lexsort((others["id"][near], distance[near]))]]


def _hindrance_as_mate(engine: Engine, row: int, other_row: int) -> Hindrance:
    model, state = engine.model, engine.state
    other = state.creatures[other_row]
    alike = similarity(model, other.kind, state.genes[row], state.genes[other_row])
    if alike < model.kinds[other.kind].breeding.compatibility:
        return Hindrance.TOO_UNLIKE
    awake = Hindrance.NOTHING if is_approachable(model, other) else Hindrance.UNAPPROACHABLE
    return hindrance(model, state, other) or awake
