"""Where to explore: for what it may find, for how little it knows, and for the surprise."""

import math

from wildkin.engine.codes import DANGER, NONE, Source, Stream
from wildkin.engine.params import KindParams, Model, trait
from wildkin.engine.state import Option
from wildkin.features.memory.memories import distance_to
from wildkin.features.memory.noticing import has_places, serves
from wildkin.features.memory.tables import State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import sight_of
from wildkin.sim.land.gaits import can_enter, can_stand
from wildkin.sim.land.paths import offset
from wildkin.sim.mind.search import fill

_DIRECTIONS = 5  # that it weighs at each turn


@inlined
def guess(model: Model, state: State, row: int, code: int, option: Option) -> bool:
    """Offer the best of a few directions, and of the places that it found empty a while ago."""
    me, genome, memories = state.creatures[row], state.genes[row], state.memories[row]
    kind, action = model.kinds[me.kind], model.actions[me.kind, code]
    wanted = _wanted(model, state, row, action.need)
    x, y, most = float(me.goal_x), float(me.goal_y), -1.0
    if not (me.seeking and me.action == code):  # or else it finishes the leg
        furthest, sight = trait(action.range, genome), sight_of(model, state, me, genome)
        leg = min(furthest, trait(kind.knowledge.leg, genome))
        turn = uniform(key_of(model.seed, state.counters[0].tick, me.id, Stream.EXPLORE.value), 0)
        for way in range(_DIRECTIONS + len(memories)):
            if way < _DIRECTIONS:
                heading = math.tau * (turn + way / _DIRECTIONS)
                to_x, to_y, length = _end_of_leg(model, state, me.gait, me.x, me.y, heading, leg)
            else:
                slot = way - _DIRECTIONS
                to_x, to_y = float(memories[slot].x), float(memories[slot].y)
                away = distance_to(memories[slot], me.x, me.y)
                length = leg if wanted >> slot & 1 and max(1.0, sight) < away <= furthest else 0.0
            if length > 0:
                chance, novelty, surprise = prospects(model, state, row, wanted, to_x, to_y)
                terms = lures(kind, genome, chance, novelty, surprise)
                # A leg that is cut short shows it less.
                value = (terms[0] + terms[1] + terms[2]) * length
                if value > most:
                    x, y, most = to_x, to_y, value
        if most < 0:
            return False
    fill(option, code, x, y, math.sqrt((x - me.x) ** 2 + (y - me.y) ** 2), 0.0)
    option.source = Source.GUESSED
    option.sureness, option.novelty, option.surprise = prospects(model, state, row, wanted, x, y)
    return True


@inlined
def lures(
    kind: KindParams, genome: Array, chance: float, novelty: float, surprise: float
) -> tuple[float, float, float]:
    """The three terms that a guess adds to a score."""
    params = kind.knowledge
    return (
        trait(params.promise_weight, genome) * chance,
        trait(params.novelty_weight, genome) * novelty,
        trait(params.surprise_weight, genome) * surprise,
    )


@inlined
def prospects(
    model: Model, state: State, row: int, wanted: int, x: float, y: float
) -> tuple[float, float, float]:
    """A point's chance of what it needs, novelty and expected surprise, each from 0 to 1.

    A memory bears on the land for a leg around it. `wanted` has a bit for each slot of use.
    """
    leg = trait(model.kinds[state.creatures[row].kind].knowledge.leg, state.genes[row])
    chance = known = surprise = 0.0
    for slot, memory in enumerate(state.memories[row]):
        bearing, sure = 1 - distance_to(memory, x, y) / leg, float(memory.sureness)
        if bearing <= 0 or sure == 0:
            continue
        known = max(known, bearing * sure)
        if memory.what < DANGER:
            surprise = max(surprise, bearing * 4 * sure * (1 - sure))
        if wanted >> slot & 1:
            chance = max(chance, bearing * (1 - sure if memory.empty else sure))
    return chance, 1 - known, surprise


@inlined
def _wanted(model: Model, state: State, row: int, need: int) -> int:
    """A bit for each memory of what would meet a need; or of food, if there is no need."""
    me, wanted = state.creatures[row], 0
    for code in range(model.actions.shape[1]):
        action = model.actions[me.kind, code]
        meets = action.target == Target.FOOD if need == NONE else action.need == need
        if meets and has_places(model, me, action):
            for slot, memory in enumerate(state.memories[row]):
                useful = serves(model, state, row, code, memory.what)
                wanted |= (useful and memory.sureness > 0) << slot
    return wanted


@inlined
def _end_of_leg(
    model: Model, state: State, gait: int, x: float, y: float, heading: float, leg: float
) -> tuple[float, float, float]:
    """Where a straight walk ends, in whole tiles and short of any obstacle, and its length."""
    east, south, length = maths.cos(heading), maths.sin(heading), 0.0
    while length + 1 <= leg and can_enter(
        model, state, gait, x + (length + 1) * east, y + (length + 1) * south
    ):
        length += 1
    end_x, end_y = offset(x, y, heading, length)
    return end_x, end_y, length if can_stand(model, state, gait, end_x, end_y) else 0.0
