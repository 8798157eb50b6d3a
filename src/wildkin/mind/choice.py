"""Picks one of each thinker's best options, and makes it the plan."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import key_of, uniform
from wildkin.core.rows import Table
from wildkin.life.body import is_fertile
from wildkin.life.plan import drop_plan
from wildkin.mind.scoring import is_committed, is_prompted
from wildkin.model.codes import NONE, Stream
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.scratch import Scratch
from wildkin.model.state import KEPT_OPTIONS, Creature, Option, State


def choose(engine: Engine) -> None:
    engine.in_parallel(_choose, engine.thinkers)


@kernel
def _choose(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    tick = state.tally[0].tick
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
        kind, best = model.kinds[me.kind], state.considered[row]
        ranked = _rank(scratch.options[thinker][: scratch.option_counts[thinker]], best)
        if not is_committed(kind, me.profile, genome, levels, me.profile):
            me.profile = NONE
        if ranked:
            luck = uniform(key_of(model.seed, tick, me.id, Stream.PICK.value), 0)
            _adopt(model, me, best[int(luck * min(ranked, kind.mind.best_of))])
        else:
            drop_plan(me)
        me.next_think = tick + kind.think_ticks
        me.willing = (
            kind.mating != NONE
            and is_fertile(model, state, me)
            and is_prompted(kind, model.actions[me.kind, kind.mating], genome, levels, me.profile)
        )


@inlined
def _rank(options: Table[Option], best: Table[Option]) -> int:
    """Copy the highest scoring options into `best`, in order, and return how many there are."""
    ranked = 0
    for option in options:
        place = ranked
        while place > 0 and option.score > best[place - 1].score:
            if place < KEPT_OPTIONS:
                best[place] = best[place - 1]
            place -= 1
        if place < KEPT_OPTIONS:
            best[place] = option
            ranked = min(ranked + 1, KEPT_OPTIONS)
    for place in range(ranked, KEPT_OPTIONS):
        best[place].action = NONE
    return ranked


@inlined
def _adopt(model: Model, me: Creature, option: Option) -> None:
    if option.action != me.action or option.target != me.target:
        drop_plan(me)
        me.action, me.target = option.action, option.target
    me.goal_x, me.goal_y = option.x, option.y
    need = model.actions[me.kind, me.action].need
    if need != NONE:
        me.profile = need
