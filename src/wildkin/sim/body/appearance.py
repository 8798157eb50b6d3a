"""How creatures look: at their age, by their genes, and in what they are doing."""

import math

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model, curve_at, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import age_of, grown_share, is_egg
from wildkin.sim.body.settings import ALL_FEATURES, POSES
from wildkin.sim.land.gaits import can_stand, depth_at

_IDLE, _WALK, _WAIT, _SWIM, _HELD, _EGG, _FLY = map(
    POSES.index, ("idle", "walk", "wait", "swim", "held", "egg", "fly")
)
_WADING = 0.5  # tiles of water; in more, a walker is shown swimming
_COAT = 3  # the first features are its colours
_LEAST_WEIGHT = 1e-9  # so that a creature whose weights are all 0 is like its first animal


def features(engine: Engine, kinds: Array, genomes: Array) -> Array:
    """[creature, feature] for ALL_FEATURES, from 0 to 1."""
    shares = np.empty((len(kinds), len(ALL_FEATURES)), np.float32)
    _features(engine.model, np.array(kinds, np.int8), np.array(genomes, np.float32), shares)
    return shares


@kernel
def _features(model: Model, kinds: Array, genomes: Array, shares: Array) -> None:
    for row in range(len(kinds)):
        show_genes(model, kinds[row], genomes[row], shares[row])


@inlined
def position(me: Creature, share: float) -> tuple[float, float]:
    """Where it was, `share` of the way through the last tick."""
    x, y = np.float64(me.last_x), np.float64(me.last_y)
    return x + share * (me.x - x), y + share * (me.y - y)


@inlined
def height_of(model: Model, state: State, row: int) -> float:
    """Its height in tiles, at its present age."""
    me, genome = state.creatures[row], state.genes[row]
    looks = model.kinds[me.kind].looks
    share = curve_at(model, looks.growth, genome, age_of(model, state, me) / me.life_span)
    if me.body < me.full_body:
        share *= maths.power(grown_share(me), 1 / 3)
    if model.parts.shape[1]:  # which may have changed its size
        size = trait(model.kinds[me.kind].body["size"], genome)  # type: ignore[index]
        share *= maths.power(me.bulk / size, 1 / 3)
    return trait(looks.height, genome) * share


@inlined
def fade_of(model: Model, state: State, row: int) -> float:
    """The share of its colour that it has lost to age."""
    me = state.creatures[row]
    lived = age_of(model, state, me) / me.life_span
    return curve_at(model, model.kinds[me.kind].looks.fade, state.genes[row], lived)


@inlined
def growth_of(model: Model, state: State, row: int) -> float:
    """How near an egg is to hatching, or any other creature to adulthood, from 0 to 1."""
    me = state.creatures[row]
    age = age_of(model, state, me)
    if age < 0:
        return max(0.0, 1 + age / max(model.kinds[me.kind].breeding.incubation, model.dt))
    return min(age / me.maturity if age < me.maturity else 1.0, grown_share(me))


@inlined
def mood_of(model: Model, state: State, row: int) -> float:
    """The level of its lowest need."""
    lowest = 1.0
    for need, params in enumerate(model.needs[state.creatures[row].kind]):
        if params.present:
            lowest = min(lowest, state.needs[row, need])
    return lowest


@inlined
def show_genes(model: Model, kind: int, genome: Array, shares: Array) -> None:
    """Fill in as many of ALL_FEATURES as there is room for.

    The coat is as hunters see it, and any other gene counts by its place in its range.
    """
    for place in range(len(shares)):
        source = model.figures[kind, place]
        value = trait(source, genome)
        if source.gene == NONE and value < 0:
            value = _blended(model, kind, genome, place)
        elif source.gene != NONE and place >= _COAT:
            gene = model.genes[kind, source.gene]
            value = (value - gene.low) / (gene.high - gene.low or 1)
        shares[place] = min(1.0, max(0.0, value))


@inlined
def _blended(model: Model, kind: int, genome: Array, place: int) -> float:
    """A feature's mean over the animals that it looks like. Squares let the main one stand out."""
    first = model.likenesses[kind, 0].features[place]
    total, change = _LEAST_WEIGHT, 0.0
    for animal in model.likenesses[kind]:
        weight = trait(animal.weight, genome)
        total += weight * weight
        change += weight * weight * (animal.features[place] - first)
    return float(first + change / total)


@inlined
def pose(model: Model, state: State, me: Creature) -> int:
    if is_egg(state, me):
        return _EGG
    if me.held:
        return _HELD
    if me.aloft:
        return _FLY
    if not can_stand(model, state, me.gait, me.x, me.y):
        return _SWIM
    is_afloat = model.minds_footing and _is_afloat(model, state, me)
    if is_afloat and not (me.arrived and me.moved == 0):
        return _SWIM
    if me.waiting:
        return _WAIT
    if me.action == NONE:
        return _WALK if me.moved > 0 else _IDLE
    action = model.actions[me.kind, me.action]
    anywhere = action.target == Target.NOTHING or action.moves or action.attacks
    return action.pose if me.arrived or anywhere else _WALK


@inlined
def _is_afloat(model: Model, state: State, me: Creature) -> bool:
    return depth_at(model, state, me.x, me.y) > (0.0 if model.kinds[me.kind].swims else _WADING)


@inlined
def facing(me: Creature, share: float) -> float:
    """Radians, `share` of the way through the last tick. At its target, it faces that."""
    if me.arrived and (me.target != NONE or (me.actor != NO_ACTOR and me.moved == 0)):
        return _within_a_turn(maths.atan2(me.goal_y - me.y, me.goal_x - me.x))
    turn = _within_a_turn(me.heading - me.last_heading + math.pi) - math.pi
    return _within_a_turn(me.last_heading + share * turn)


@inlined
def _within_a_turn(radians: float) -> float:
    """As % does, without its call to the C library."""
    return radians - math.tau * math.floor(radians / math.tau)
