"""What gives rise to each emotion: a creature's beliefs, set against its desires.

Certain and desired is happiness, and undesired, unhappiness. Uncertain, they are hope and fear.
A belief overturned is surprise, with relief or disappointment by what was wanted.
"""

from wildkin.engine.codes import DANGER, NO_ACTOR, NONE, NeedDynamics, Source
from wildkin.engine.options import option_slots
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Option
from wildkin.engine.system import parallel, serial, thinkers
from wildkin.features.emotions.emotions import intensity, peril
from wildkin.features.emotions.tables import Emotion, Occasion, State
from wildkin.features.memory.memories import belief, finding_in, learn
from wildkin.features.memory.noticing import has_places, serves
from wildkin.features.memory.tables import Finding, Memory
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Table
from wildkin.sim.actions.plan import has_given_up
from wildkin.sim.mind.scoring import desire_for

# The occasion, what it is about, the strength of the desire, and that of the belief.
Grounds = tuple[int, int, float, float]


@parallel(thinkers)
def appraise(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        if model.kinds[state.creatures[row].kind].emotions.enabled:
            _appraise_plan(model, state, row)
            for memory in state.memories[row]:
                if memory.sureness > 0 and memory.what < DANGER:
                    _appraise_place(model, state, row, memory)
            slots = option_slots(scratch, thinker)
            _appraise_harm(model, state, row, scratch.options[slots.start : slots.stop])


@inlined
def _feel(model: Model, state: State, row: int, emotion: Emotion, grounds: Grounds) -> None:
    """Of two grounds for one emotion, the stronger is felt."""
    occasion, about, desire, sureness = grounds
    faintest = model.kinds[state.creatures[row].kind].emotions.faintest
    if desire * sureness >= max(faintest, intensity(model, state, row, emotion.value)):
        feeling = state.feelings[row, emotion.value]
        feeling.when, feeling.occasion, feeling.about = state.counters[0].tick, occasion, about
        feeling.desire, feeling.belief, feeling.halvings = desire, sureness, 0.0


@inlined
def _overturn(model: Model, state: State, row: int, emotion: Emotion, grounds: Grounds) -> None:
    """Surprise owes nothing to desire."""
    _feel(model, state, row, emotion, grounds)
    _feel(model, state, row, Emotion.SURPRISE, (grounds[0], grounds[1], 1.0, grounds[3]))


@inlined
def _appraise_plan(model: Model, state: State, row: int) -> None:
    """It is certain of what it has, of what another has, and of what it gave up."""
    me, tick = state.creatures[row], state.counters[0].tick
    if tick < me.retry_from:
        for code in range(model.actions.shape[1]):
            if has_given_up(me, code, tick):
                lost = (Occasion.GAVE_UP.value, code, desire_for(model, state, row, code), 1.0)
                _feel(model, state, row, Emotion.UNHAPPINESS, lost)
    if me.action == NONE or not (me.arrived or me.matched):
        return
    action = model.actions[me.kind, me.action]
    if action.need == NONE or action.attacks or action.escapes:
        return
    emotion, occasion = Emotion.HAPPINESS, Occasion.GIFT if me.matched else Occasion.GETTING
    if me.waiting:
        emotion, occasion = Emotion.UNHAPPINESS, Occasion.QUEUING
    desire = desire_for(model, state, row, me.action)
    _feel(model, state, row, emotion, (occasion.value, int(me.action), desire, 1.0))


@inlined
def _appraise_place(model: Model, state: State, row: int, memory: Memory) -> None:
    """Hope for the place that it is going to, and what it finds there or at any other."""
    me, genome, what = state.creatures[row], state.genes[row], int(memory.what)
    kind, finding = model.kinds[me.kind], finding_in(memory, state.counters[0].tick)
    sought = me.seeking and memory.x == me.goal_x and memory.y == me.goal_y
    if not sought and finding != Finding.FOUND_EMPTY:
        return
    desire = 0.0
    for code in range(model.actions.shape[1]):
        usable = has_places(model, me, model.actions[me.kind, code])
        if usable and serves(model, state, row, code, what):
            desire = max(desire, desire_for(model, state, row, code))
    if finding == Finding.FOUND_EMPTY:
        # Sureness tells how long ago it looked. What it has just eaten itself is no surprise.
        fresh = maths.power(0.5, kind.emotions.lately / trait(kind.knowledge.half_life, genome))
        if sought or memory.was < fresh:
            gone = (Occasion.GONE.value, what, desire, float(memory.was))
            _overturn(model, state, row, Emotion.DISAPPOINTMENT, gone)
    elif finding == Finding.CONFIRMED or finding == Finding.DISCOVERED:
        _feel(model, state, row, Emotion.HAPPINESS, (Occasion.FOUND.value, what, desire, 1.0))
    else:
        ahead = (Occasion.EXPECTING.value, what, desire, belief(memory))
        _feel(model, state, row, Emotion.HOPE, ahead)
        return
    if sought:
        state.feelings[row, Emotion.HOPE.value].belief = 0.0


@inlined
def _appraise_harm(model: Model, state: State, row: int, options: Table[Option]) -> None:
    """Fear of a hunter or of running out, which ends in relief; or else fear of a place."""
    me, fear = state.creatures[row], state.feelings[row, Emotion.FEAR.value]
    params = model.kinds[me.kind].emotions
    dread = trait(params.dread, state.genes[row])
    about, sureness = _appraise_needs(model, state, row)
    occasion = Occasion.WANT
    for option in options:
        threat = params.threat + (1 - params.threat) * option.appeal
        if model.actions[me.kind, option.action].escapes and threat > sureness:
            occasion = Occasion.ALARM if option.source == Source.CALLED else Occasion.HUNTER
            if option.actor != NO_ACTOR or option.source == Source.NOISE:
                occasion = Occasion.THREAT
            about, sureness = 0, threat
    if sureness == 0:
        if fear.belief > 0 and fear.occasion != Occasion.PLACE:
            escape = (int(fear.occasion), int(fear.about), float(fear.desire), float(fear.belief))
            _overturn(model, state, row, Emotion.RELIEF, escape)
            fear.belief = 0.0
        occasion, sureness = Occasion.PLACE, peril(model, state, row, me.x, me.y)[0]
    _feel(model, state, row, Emotion.FEAR, (occasion.value, about, dread, sureness))


@inlined
def _appraise_needs(model: Model, state: State, row: int) -> tuple[int, float]:
    """A critical need that it has nothing in sight for makes it unhappy, unless it is one of life.

    Returns the worst of those, and how sure it is of running out.
    """
    me, worst, most = state.creatures[row], 0, 0.0
    in_sight = me.action != NONE and not me.seeking
    tended = model.actions[me.kind, me.action].need if in_sight else NONE
    for need in range(state.needs.shape[1]):
        params = model.needs[me.kind, need]
        lack = float(1.0 - state.needs[row, need] / model.kinds[me.kind].mind.critical)
        if (
            lack <= 0
            or need == tended
            or not params.present
            or params.dynamics == NeedDynamics.COMFORT
        ):
            continue
        if not (params.vital or params.dynamics == NeedDynamics.STORES):
            _feel(model, state, row, Emotion.UNHAPPINESS, (Occasion.WANT.value, need, lack, 1.0))
        elif lack > most:
            worst, most = need, lack
    return worst, most


@serial
def suffer_attacks(model: Model, state: State, scratch: Scratch) -> None:
    """Comes just before attacks are settled, while each hunter still has its target."""
    for hunter in state.creatures[: state.counters[0].creatures]:
        strikes = hunter.finished and hunter.target != NONE
        if not strikes or not model.actions[hunter.kind, hunter.action].attacks:
            continue
        row, prey = hunter.target, state.creatures[hunter.target]
        params = model.kinds[prey.kind].emotions
        if params.enabled:
            unawares = 1.0 - intensity(model, state, row, Emotion.FEAR.value)
            dread = trait(params.dread, state.genes[row])
            _feel(model, state, row, Emotion.SURPRISE, (Occasion.ATTACK.value, 0, 1.0, unawares))
            _feel(model, state, row, Emotion.FEAR, (Occasion.HUNTER.value, 0, dread, 1.0))
            learn(model, state, row, DANGER, prey.x, prey.y)
