"""Whether creatures are ready for a mate, by the rules that the tick and the hand apply."""

import numpy as np

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.genetics.similarity import similarity
from wildkin.habitat.paths import is_open
from wildkin.life.body import hindrance
from wildkin.mind.scoring import is_prompted
from wildkin.mind.threshold import urgency
from wildkin.model.codes import NONE, Hindrance, Verb
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.state import Creature, State


def readiness(engine: Engine, row: int) -> Hindrance:
    """Why a creature would make no match with a fit partner. CONTENT is the last resort."""
    return Hindrance(hindrances(engine, np.array([row]))[0])


def hindrances(engine: Engine, rows: Array) -> Array:
    found = np.empty(len(rows), np.int8)
    _list_hindrances(engine.model, engine.state, np.array(rows, np.int64), found)
    return found


def are_compatible(engine: Engine, row: int, other_row: int) -> bool:
    kind, genes = engine.state.creatures[row].kind, engine.state.genes
    alike = similarity(engine.model, kind, genes[row], genes[other_row])
    return bool(alike >= engine.model.kinds[kind].breeding.compatibility)


@kernel
def _list_hindrances(model: Model, state: State, rows: Array, found: Array) -> None:
    for place, row in enumerate(rows):
        me = state.creatures[row]
        why = hindrance(model, state, me)
        if why == Hindrance.NOTHING:
            why = occupation(model, state, me)
        if why == Hindrance.NOTHING:
            why = _circumstance(model, state, row)
        found[place] = why.value


@inlined
def occupation(model: Model, state: State, me: Creature) -> Hindrance:
    """What it is doing that the hand won't cut in on."""
    if me.controlled:
        return Hindrance.CONTROLLED
    if me.action == NONE:
        return Hindrance.NOTHING
    verb = model.actions[me.kind, me.action].verb
    if verb == Verb.MATE and (me.matched or (me.led and state.creatures[me.target].matched)):
        return Hindrance.MATCHED
    return Hindrance.UNAPPROACHABLE if verb == Verb.FLEE else Hindrance.NOTHING


@inlined
def is_past_threshold(model: Model, state: State, row: int) -> bool:
    """Whether it needs to mate, whatever its own mind makes of that."""
    kind = state.creatures[row].kind
    mating = model.actions[kind, model.kinds[kind].mating]
    return urgency(mating, state.genes[row], state.needs[row]) > 0


@inlined
def _circumstance(model: Model, state: State, row: int) -> Hindrance:
    me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
    if state.tally[0].creatures >= model.population_limit:
        return Hindrance.NO_ROOM
    if not (me.held or is_open(model, state, me.x, me.y)):
        return Hindrance.SWIMMING
    if is_past_threshold(model, state, row):
        return Hindrance.NOTHING
    prompted = is_prompted(model, me.kind, model.kinds[me.kind].mating, genome, levels, me.profile)
    return Hindrance.NOTHING if prompted else Hindrance.CONTENT
