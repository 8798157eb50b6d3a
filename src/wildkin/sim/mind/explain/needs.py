"""Why a creature did not see to its other needs at its last decision."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from wildkin.engine.codes import NONE, Sex
from wildkin.engine.engine import Engine
from wildkin.engine.state import KEPT_OPTIONS, in_use
from wildkin.runtime import maths
from wildkin.sim.actions.plan import has_given_up
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import is_able
from wildkin.sim.body.body import sight_of
from wildkin.sim.heredity.outlook import breeding_blocker
from wildkin.sim.mind.explain.mating import hindered
from wildkin.sim.mind.explain.options import target_noun
from wildkin.sim.mind.readiness import are_compatible
from wildkin.sim.mind.scoring import is_prompted, valuation
from wildkin.sim.mind.senses import search_radius

_LOW = 0.25  # a need below this that prompts nothing deserves a word


def passed_over(engine: Engine, row: int) -> dict[str, str]:
    """For each action that a need prompted but that had no option, the reason."""
    model, state = engine.model, engine.state
    me = state.creatures[row]
    reasons = {}
    for code, name in enumerate(engine.names.actions):
        params = model.actions[me.kind, code]
        if not params.present or params.need == NONE or me.offered >> code & 1 or code == me.action:
            continue
        if params.target == Target.UNKNOWN:  # it is left out whenever there is something better
            continue
        genome, levels = state.genes[row], state.felt[row]
        able = is_able(model, state, me, code)
        if not is_prompted(model, me.kind, code, genome, levels, me.decided_need):
            if able and model.kinds[me.kind].has_floor and levels[params.need] < _LOW:
                worth, _ = valuation(model, me.kind, code, genome, levels)
                reasons[name] = f"its nature values that at only {worth:.2f}, too little to act on"
        elif has_given_up(me, code, me.decided):
            reasons[name] = "it has only just given that up"
        elif able and params.breeds and _sees_only_strangers(engine, row, code):
            reasons[name] = "every willing mate that it sees is too unlike it"
        elif able:
            sees = "knows no way to" if params.target == Target.TERRAIN else "sees no"
            if model.kinds[me.kind].knowledge.limited and params.target != Target.CREATURE:
                sees = "knows of no"
            reasons[name] = f"it {sees} {target_noun(engine, row, code)}"
        elif params.breeds:
            why = breeding_blocker(model, state, me)
            reasons[name] = (
                f"it {hindered(engine, row, why)}" if why else "a male waits to be courted"
            )
    return reasons


def _sees_only_strangers(engine: Engine, row: int, code: int) -> bool:
    """Whether there are willing mates in range, and it could breed with none of them."""
    model, state, others = engine.model, engine.state, in_use(engine.state).creatures
    me, genome = state.creatures[row], state.genes[row]
    radius = search_radius(model, state, me, genome, code, sight_of(model, state, me, genome))
    seen = (others["kind"] == me.kind) & others["willing"] & (others["id"] != me.id)
    seen &= others["sex"] != Sex.FEMALE
    seen &= maths.hypot(others["x"] - me.x, others["y"] - me.y) <= radius
    rows = np.flatnonzero(seen).tolist()
    return bool(rows) and not any(are_compatible(engine, row, other) for other in rows)


class RunnerUp(NamedTuple):
    action: str
    wish: float  # what the need alone would have scored
    reason: str


def runners_up(engine: Engine, row: int, besides: Collection[str]) -> list[RunnerUp]:
    """One for each need that none of the actions `besides` sees to, the strongest first."""
    model, state, names = engine.model, engine.state, engine.names
    me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
    actions = model.actions[me.kind]
    covered = {NONE, *(actions[names.actions.index(action)].need for action in besides)}
    wishes = []
    for code, params in enumerate(actions):
        if not params.present or params.need in covered or not is_able(model, state, me, code):
            continue
        covered.add(params.need)
        wish, rule = valuation(model, me.kind, code, genome, levels)
        reason = (
            f"{names.needs[params.need]} is {levels[params.need]:.0%} met, and its nature {rule}"
        )
        reason += _shortfall(engine, row, code) if wish > 0 else ""
        wishes.append(RunnerUp(names.actions[code], float(wish), reason))
    return sorted(wishes, key=lambda each: -each.wish)


def _shortfall(engine: Engine, row: int, code: int) -> str:
    """Why a wish is not among its best options, though it may look as if it should be."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if not is_prompted(model, me.kind, code, state.genes[row], state.felt[row], me.decided_need):
        return ", which is too little to stir it"
    if me.offered < 0:
        return ", but it was busy and heeded only danger"
    if not me.offered >> code & 1:
        return ", but it had no way to do it"
    return f", but all told it was not among its best {KEPT_OPTIONS} options"
