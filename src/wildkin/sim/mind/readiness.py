"""Whether creatures are ready for a mate, by the rules that the tick and the hand apply."""

import numpy as np

from wildkin.engine.codes import NONE, MatingBlocker
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.outlook import breeding_blocker
from wildkin.sim.heredity.similarity import similarity_of
from wildkin.sim.land.gaits import can_enter
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.threshold import urgency


def readiness(engine: Engine, row: int) -> MatingBlocker:
    """Why a creature would make no match with a fit partner. CONTENT is the last resort."""
    return MatingBlocker(mating_blockers(engine, np.array([row]))[0])


def mating_blockers(engine: Engine, rows: Array) -> Array:
    found = np.empty(len(rows), np.int8)
    _list_hindrances(engine.model, engine.state, np.array(rows, np.int64), found)
    return found


def mismatch(engine: Engine, row: int, other_row: int) -> MatingBlocker:
    """Why the second could never be a mate of the first."""
    me, other = engine.state.creatures[row], engine.state.creatures[other_row]
    if me.kind != other.kind:
        return MatingBlocker.OTHER_KIND
    if me.sex == other.sex != NONE:
        return MatingBlocker.SAME_SEX
    is_alike = are_compatible(engine, row, other_row)
    return MatingBlocker.NOTHING if is_alike else MatingBlocker.TOO_UNLIKE


def are_compatible(engine: Engine, row: int, other_row: int) -> bool:
    kind = engine.state.creatures[row].kind
    alike = similarity_of(engine.model, engine.state, row, other_row)
    return bool(alike >= engine.model.kinds[kind].breeding.compatibility)


@kernel
def _list_hindrances(model: Model, state: State, rows: Array, found: Array) -> None:
    for place, row in enumerate(rows):
        me = state.creatures[row]
        why = breeding_blocker(model, state, me)
        if why == MatingBlocker.NOTHING:
            why = occupation(model, state, me)
        if why == MatingBlocker.NOTHING:
            why = _circumstance(model, state, row)
        found[place] = why.value


@inlined
def occupation(model: Model, state: State, me: Creature) -> MatingBlocker:
    """What it is doing that the hand won't cut in on."""
    if me.controlled:
        return MatingBlocker.CONTROLLED
    if me.action == NONE:
        return MatingBlocker.NOTHING
    action = model.actions[me.kind, me.action]
    if action.breeds and (me.matched or (me.led and state.creatures[me.target].matched)):
        return MatingBlocker.MATCHED
    return MatingBlocker.UNAPPROACHABLE if action.escapes else MatingBlocker.NOTHING


@inlined
def is_past_threshold(model: Model, state: State, row: int) -> bool:
    """Whether it needs to mate, whatever its own mind makes of that."""
    kind = state.creatures[row].kind
    mating = model.actions[kind, model.kinds[kind].mating]
    return urgency(mating, state.genes[row], state.needs[row]) > 0


@inlined
def _circumstance(model: Model, state: State, row: int) -> MatingBlocker:
    me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
    if state.counters[0].creatures >= model.population_limit:
        return MatingBlocker.NO_ROOM
    if not (me.held or can_enter(model, state, me.gait, me.x, me.y)):
        return MatingBlocker.SWIMMING
    if is_past_threshold(model, state, row):
        return MatingBlocker.NOTHING
    prompted = is_prompted(
        model, me.kind, model.kinds[me.kind].mating, genome, levels, me.active_need
    )
    return MatingBlocker.NOTHING if prompted else MatingBlocker.CONTENT
