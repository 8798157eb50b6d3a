"""The hand: picking creatures up, and matching them by putting one down beside another."""

import math

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.genetics.similarity import similarity
from wildkin.habitat.paths import is_open, offset
from wildkin.life.alteration import interrupt
from wildkin.life.body import can_mate, is_approachable
from wildkin.life.plan import begin_plan
from wildkin.life.turns import claim
from wildkin.mind.threshold import urgency
from wildkin.model.codes import NONE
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
    if mating == NONE or not can_mate(model, state, me):
        return
    if urgency(model.actions[me.kind, mating], state.genes[row], state.needs[row]) <= 0:
        return
    if (partner := _mate_beside(engine, row)) != NONE:
        begin_plan(me, mating, partner)
        _join(engine, row, partner)
        me.worth, me.matched, me.decided = _WORTH_OF_A_MATCH, True, engine.tally.tick
        me.offered = -1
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


def _mate_beside(engine: Engine, row: int) -> int:
    model, state = engine.model, engine.state
    me, all_rows = state.creatures[row], in_use(state).creatures
    law = model.kinds[me.kind].breeding
    distance = np.hypot(all_rows["x"] - me.x, all_rows["y"] - me.y)
    near = np.flatnonzero((distance <= law.beside) & (all_rows["kind"] == me.kind))
    for candidate in near[np.lexsort((all_rows["id"][near], distance[near]))].tolist():
        other = state.creatures[candidate]
        if (
            candidate != row
            and not other.held
            and can_mate(model, state, other)
            and is_approachable(model, other)
            and similarity(model, me.kind, state.genes[row], state.genes[candidate])
            >= law.compatibility
        ):
            return int(candidate)
    return NONE
