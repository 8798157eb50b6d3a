"""How creatures look: at their age, by their genes, and in what they are doing."""

import math

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE, Verb
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model, curve_at, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array, Table
from wildkin.sim.body.body import age_of, grown_share, is_egg
from wildkin.sim.body.settings import FEATURES, POSES

_IDLE, _WALK, _WAIT, _SWIM, _HELD, _EGG = map(
    POSES.index, ("idle", "walk", "wait", "swim", "held", "egg")
)


def appearance(engine: Engine) -> dict[str, Array]:
    height, fade = np.empty((2, engine.counters.creatures), np.float32)
    _appearance(engine.model, engine.state, height, fade)
    return {"height": height, "fade": fade}


def features(engine: Engine, kinds: Array, genomes: Array) -> Array:
    """[creature, feature], from 0 to 1."""
    shares = np.empty((len(kinds), len(FEATURES)), np.float32)
    _features(engine.model, np.array(kinds, np.int8), np.array(genomes, np.float32), shares)
    return shares


def poses(engine: Engine, creatures: Table[Creature]) -> Array:
    """Codes in POSES."""
    codes = np.empty(len(creatures), np.int8)
    _poses(engine.model, engine.state, creatures, codes)
    return codes


@kernel
def _appearance(model: Model, state: State, height: Array, fade: Array) -> None:
    for row in range(len(height)):
        height[row], fade[row] = height_and_fade(model, state, row)


@kernel
def _features(model: Model, kinds: Array, genomes: Array, shares: Array) -> None:
    for row in range(len(kinds)):
        show_genes(model, kinds[row], genomes[row], shares[row])


@kernel
def _poses(model: Model, state: State, creatures: Table[Creature], codes: Array) -> None:
    for row in range(len(creatures)):
        codes[row] = pose(model, state, creatures[row])


@inlined
def height_and_fade(model: Model, state: State, row: int) -> tuple[float, float]:
    me, genome = state.creatures[row], state.genes[row]
    looks, lived = model.kinds[me.kind].looks, age_of(model, state, me) / me.life_span
    share = curve_at(model, looks.growth, genome, lived)
    if me.body < me.full_body:
        share *= grown_share(me) ** (1 / 3)
    return trait(looks.height, genome) * share, curve_at(model, looks.fade, genome, lived)


@inlined
def show_genes(model: Model, kind: int, genome: Array, shares: Array) -> None:
    """FEATURES: the coat as hunters see it, and the rest by a gene's place in its range."""
    looks, drawn = model.kinds[kind].looks, model.kinds[kind].figure
    coat = (looks.red, looks.green, looks.blue)
    eyes = (drawn.eye_red, drawn.eye_green, drawn.eye_blue)
    shape = (drawn.legs, drawn.girth, drawn.ears, drawn.stripes, drawn.spots, drawn.voice)
    for feature, source in enumerate(coat + eyes + shape):
        value = trait(source, genome)
        if source.gene != NONE and feature >= len(coat):  # type: ignore[union-attr]
            gene = model.genes[kind, source.gene]  # type: ignore[union-attr]
            value = (value - gene.low) / (gene.high - gene.low or 1)
        shares[feature] = min(1.0, max(0.0, value))


@inlined
def pose(model: Model, state: State, me: Creature) -> int:
    if is_egg(state, me):
        return _EGG
    if me.held:
        return _HELD
    if not model.terrains[state.terrain[int(me.y), int(me.x)]].walkable:
        return _SWIM
    if me.waiting:
        return _WAIT
    if me.action == NONE:
        return _WALK if me.moved > 0 else _IDLE
    action = model.actions[me.kind, me.action]
    anywhere = action.verb == Verb.STAY or action.verb == Verb.FLEE or action.verb == Verb.HUNT
    return action.pose if me.arrived or anywhere else _WALK


@inlined
def facing(me: Creature, share: float) -> float:
    """Radians, `share` of the way through the last tick. At its target, it faces that."""
    if me.arrived and (me.target != NONE or (me.actor != NO_ACTOR and me.moved == 0)):
        return _within_a_turn(math.atan2(me.goal_y - me.y, me.goal_x - me.x))
    turn = _within_a_turn(me.heading - me.last_heading + math.pi) - math.pi
    return _within_a_turn(me.last_heading + share * turn)


@inlined
def _within_a_turn(radians: float) -> float:
    """As % does, without its call to the C library."""
    return radians - math.tau * math.floor(radians / math.tau)
