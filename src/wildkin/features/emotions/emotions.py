"""Emotions, by Reisenzein's belief-desire theory: how strong each is, and what it does to scores.

A feeling keeps the desire and the belief that gave rise to it, and when. Its intensity is their
product, faded by the time since, so nothing has to be done at each tick.
"""

import numpy as np
from numpy import float32

from wildkin.engine.codes import DANGER, NONE, Source, labels
from wildkin.engine.columns import Column, computed
from wildkin.engine.options import option_slots
from wildkin.engine.params import ActionParams, Model, derived, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Option
from wildkin.engine.system import parallel, thinkers
from wildkin.features.emotions.tables import EMOTIONS, Emotion, State
from wildkin.features.memory.memories import belief, distance_to
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import is_roaming
from wildkin.sim.actions.settings import Target
from wildkin.sim.land.paths import end_of_field
from wildkin.sim.mind.terms import recorded

TERMS = [f"emotion_{name}" for name in labels(Emotion)]


class Swaying(Model):
    emotion_terms: Array = derived(lambda it: np.array([*map(it.term, TERMS)], np.int64))


@inlined
def intensity(model: Model, state: State, row: int, emotion: int) -> float:
    feeling = state.feelings[row, emotion]
    if feeling.belief == 0:
        return 0.0
    params = model.kinds[state.creatures[row].kind].emotions
    half_life = trait(params.half_life, state.genes[row])
    if emotion == Emotion.SURPRISE:
        half_life = params.surprise_half_life
    since = (state.counters[0].tick - feeling.when) * model.dt
    halvings = max(0.0, since / half_life + feeling.halvings)
    left = float(feeling.desire * feeling.belief * maths.power(0.5, halvings))
    return left if left >= params.faintest else 0.0


@kernel
def list_intensities(model: Model, state: State, rows: Array, found: Array) -> None:
    """Put the intensity of each emotion of each of `rows` into `found`."""
    for place, row in enumerate(rows):
        for emotion in range(state.feelings.shape[1]):
            found[place, emotion] = intensity(model, state, row, emotion)


@inlined
def _strongest(model: Model, state: State, row: int) -> tuple[int, float]:
    """An Emotion or NONE, and its intensity."""
    strongest, most = NONE, 0.0
    for emotion in range(state.feelings.shape[1]):
        felt = intensity(model, state, row, emotion)
        if felt > most:
            strongest, most = emotion, felt
    return strongest, most


COLUMNS = (
    Column(
        "emotion",
        "word",
        "The strongest that it feels.",
        computed(_strongest, "i1", part=0),
        words=labels(Emotion),
    ),
    Column("intensity", "share", "Of that emotion, or 0.", computed(_strongest, part=1)),
)


@inlined
def peril(model: Model, state: State, row: int, x: float, y: float) -> tuple[float, float, float]:
    """How sure it is of harm at a point, from the dangers that it remembers; and the worst one."""
    berth = trait(model.kinds[state.creatures[row].kind].emotions.berth, state.genes[row])
    worst, from_x, from_y = 0.0, x, y
    for memory in state.memories[row]:
        if memory.what == DANGER:
            sure = belief(memory) * (1 - (distance_to(memory, x, y) / berth) ** 2)
            if sure > worst:
                worst, from_x, from_y = sure, float(memory.x), float(memory.y)
    return worst, from_x, from_y


@inlined
def bearing(emotion: int, action: ActionParams, source: int) -> int:
    """1 if an emotion adds to an option's score, -1 if it takes from it, and otherwise 0."""
    sleeps = action.alertness < 1
    recalled = source == Source.REMEMBERED or source == Source.TOLD
    if emotion == Emotion.HAPPINESS:
        return int(action.pairs or (action.target == Target.OBJECT and not sleeps))
    if emotion == Emotion.UNHAPPINESS:
        return int(action.target == Target.FOOD or (action.pairs and not action.breeds))
    if emotion == Emotion.HOPE:
        return int(recalled)
    if emotion == Emotion.FEAR:
        return int(action.escapes)
    if emotion == Emotion.SURPRISE:
        return int(action.target == Target.UNKNOWN)
    if emotion == Emotion.RELIEF:
        return int(sleeps)
    return -int(recalled)


@parallel(thinkers)
def sway(model: Swaying, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, genome = state.creatures[row], state.genes[row]
        params = model.kinds[me.kind].emotions
        if not params.enabled:
            continue
        wariness = trait(params.fear, genome) * trait(params.dread, genome)
        if is_roaming(model, me):
            _shy(model, state, row, wariness * trait(params.shying, genome))
        if not me.deliberating:
            continue
        gains = (
            params.happiness,
            params.unhappiness,
            params.hope,
            params.fear,
            params.surprise,
            params.relief,
            params.disappointment,
        )
        for emotion in range(EMOTIONS):
            push = float32(trait(gains[emotion], genome) * intensity(model, state, row, emotion))
            term = model.emotion_terms[emotion]
            for slot in option_slots(scratch, thinker):
                option = scratch.options[slot]
                action = model.actions[me.kind, option.action]
                amount = float(push) * bearing(emotion, action, option.source)
                if emotion == Emotion.FEAR and not action.moves:
                    x, y = _goal(scratch, me.gait, action, option)
                    amount -= float(float32(wariness * peril(model, state, row, x, y)[0]))
                option.score += recorded(scratch.terms[slot], term, amount)


@inlined
def _goal(scratch: Scratch, gait: int, action: ActionParams, option: Option) -> tuple[float, float]:
    """A visit to terrain in sight is placed where the creature stands, and follows a field."""
    if action.target == Target.TERRAIN and option.source == Source.SENSED:
        return end_of_field(scratch.distances[gait, action.place], option.x, option.y)
    return float(option.x), float(option.y)


@inlined
def _shy(model: Model, state: State, row: int, push: float) -> None:
    """Turn from a place of danger. Its heading has a weight of 1."""
    me = state.creatures[row]
    sure, x, y = peril(model, state, row, me.x, me.y)
    if sure * push != 0:
        away = maths.atan2(me.y - y, me.x - x)
        me.heading = maths.atan2(
            maths.sin(me.heading) + sure * push * maths.sin(away),
            maths.cos(me.heading) + sure * push * maths.cos(away),
        )
