"""Why a creature is doing what it is doing, rebuilt from its last decision."""

import math
from dataclasses import dataclass

import numpy as np

from wildkin.engine.codes import (
    IDLE,
    NO_ACTOR,
    NONE,
    Guild,
    Refusal,
    Scorer,
    Source,
    Verb,
    labels,
)
from wildkin.engine.engine import Engine
from wildkin.engine.state import Option, in_use
from wildkin.features.calls.explain import hearsay, last_call
from wildkin.features.emotions.explain import Felt, emotion_terms, feelings
from wildkin.features.fungi.explain import Digestion, digestion
from wildkin.features.memory.explain import belief_terms, destination, whereabouts
from wildkin.features.scent.explain import Smelling, smelling
from wildkin.sim.actions.plan import actor_of, has_gift, has_given_up, target_id, targets_creature
from wildkin.sim.actions.targets import is_able
from wildkin.sim.body.body import is_egg, mating_blocker, sight_of
from wildkin.sim.land.paths import is_open
from wildkin.sim.mind.explain_mating import BLOCKERS, hindered, unready
from wildkin.sim.mind.readiness import are_compatible
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.settings import Action
from wildkin.sim.mind.terms import NOTHING_PRESSES, reasons_of, wishes
from wildkin.sim.mind.utility import total_relief

_FOODS = {"plants": "food", "carrion": "carrion", "prey": "fresh kill"}
_NOUNS = {"hunt": "prey", "mate": "willing mate", "talk": "companion", "flee": "hunter"}
_WITH_ACTOR = {"flee": "from", "roam": "with", "talk": "with", "eat": "from"}
_REFUSALS: dict[int, str] = {
    Refusal.NO_USE: "it has no use for that",
    Refusal.INDIGESTIBLE: "it can't stomach that",
    Refusal.FULL: "it is full",
    Refusal.PUT_OFF: "the like has lately sickened it",
    Refusal.PROMISED: "it is busy with its mate",
}
_LOW = 0.25  # a need below this that prompts nothing deserves a word
_NOTICEABLE = 1e-4  # smaller differences in a score are rounding


@dataclass(frozen=True)
class Choice:
    """One of the best options at a decision. Its terms sum to its score."""

    action: str
    target: int | None  # the id of a creature or of a piece of food
    distance: float
    score: float
    terms: dict[str, float]
    reason: str
    chosen: bool  # it is the present plan
    actor: str | None = None  # the name of the actor that it is about


@dataclass(frozen=True)
class Explanation:
    id: int
    kind: str
    guild: str
    decided: float | None  # the time of the decision, if it has made one
    needs: dict[str, float]  # as they were then
    action: str
    options: list[Choice]  # the best first
    passed_over: dict[str, str]  # actions that a need prompted but that had no option, and why
    plan: list[str]  # the steps that are queued
    note: str  # anything else that accounts for the plan
    smell: Smelling  # now, not at the decision
    stomach: Digestion | None  # now, if there are fungi
    emotions: list[Felt]  # now too, the strongest first
    call: str | None  # that it made in the last second
    unready: str | None = None  # why it is not ready for a mate now

    def __str__(self) -> str:
        who = f"{self.kind.capitalize()} {self.id}"
        if self.plan:
            lines = [f"{who} plans to {', then '.join(self.plan)}. {self.note}".strip()]
        elif self.decided is None:
            return f"{who} has not decided anything yet. {self.note}".strip()
        else:
            lines = [f"{who} has no plan. {self.note or 'It is about to choose again.'}"]
        if self.needs:
            levels = ", ".join(f"{name} {level:.2f}" for name, level in self.needs.items())
            lines.append(f"Its needs when it last chose, where 1 is content: {levels}.")
        for rank, option in enumerate(self.options, 1):
            lines.append(f"{rank}. {option.action} scores {option.score:.2f}: {option.reason}.")
        lines += [f"It would {action}, but {why}." for action, why in self.passed_over.items()]
        if self.unready and not any(self.unready in line for line in lines):
            lines.append(f"It is not ready for a mate: {self.unready}.")
        lines += [f"It has just made its {self.call} call."] if self.call else []
        lines += self.smell.sentences()
        lines += self.stomach.sentences() if self.stomach else []
        lines += map(str, self.emotions)
        return "\n".join(lines)


def explain(engine: Engine, row: int) -> Explanation:
    me, names = engine.state.creatures[row], engine.names
    decided = me.decided != NONE and not me.controlled
    levels = (engine.state.felt if decided else engine.state.needs)[row]
    needs = engine.scenario.biologies[names.kinds[me.kind]].needs
    best = [option for option in engine.state.considered[row] if decided and option.action != NONE]
    return Explanation(
        id=int(me.id),
        kind=names.kinds[me.kind],
        guild=labels(Guild)[me.guild],
        decided=round(float(me.decided * engine.model.dt), 9) if decided else None,
        needs={name: float(levels[names.needs.index(name)]) for name in needs},
        action=IDLE if me.action == NONE else names.actions[me.action],
        options=[
            _choice(engine, row, option)
            for option in best
            if engine.model.actions[me.kind, option.action].present
        ],
        passed_over=_passed_over(engine, row) if decided else {},
        plan=plan(engine, row),
        note=_note(engine, row),
        smell=smelling(engine, row),
        stomach=digestion(engine, row),
        emotions=feelings(engine, row),
        call=last_call(engine, row),
        unready=unready(engine, row),
    )


def _rule(engine: Engine, row: int, action: int) -> Action:
    kind = engine.names.kinds[engine.state.creatures[row].kind]
    return engine.scenario.biologies[kind].actions[engine.names.actions[action]]


def _wanted(engine: Engine, row: int, action: int) -> str:
    """What an action is done to."""
    rule, name = _rule(engine, row, action), engine.names.actions[action]
    if rule.verb == "use":
        objects = [
            each for each, params in engine.scenario.objects.items() if params.offers == name
        ]
        return f"free {' or '.join(objects) or 'place for it'}"
    return _FOODS[rule.diet] if rule.verb == "eat" else rule.terrain or _NOUNS.get(rule.verb, "")


def _label(engine: Engine, row: int, option: Option) -> str:
    """A target by name while it lasts."""
    if option.actor != NO_ACTOR:
        return _actor(engine, row, option) or "an actor"
    verb, state = _rule(engine, row, option.action).verb, in_use(engine.state)
    if verb in ("eat", "use"):
        for type_id in state.things["type_id"][state.things["id"] == option.target_id]:
            return f"the {engine.names.things[type_id]}"
    else:
        for kind in state.creatures["kind"][state.creatures["id"] == option.target_id]:
            return f"{engine.names.kinds[kind]} {option.target_id}"
    return f"the {_wanted(engine, row, option.action)}"


def _actor(engine: Engine, row: int, option: Option) -> str | None:
    return engine.actor_name(option.actor, engine.state.creatures[row].decided)


def _choice(engine: Engine, row: int, option: Option) -> Choice:
    me, genome, levels = (
        engine.state.creatures[row],
        engine.state.genes[row],
        engine.state.felt[row],
    )
    appeal = engine.model.kinds[me.kind].mind.appeal_weight * option.appeal
    where = f"{_label(engine, row, option)} was {option.distance:.1f} tiles away"
    if option.source == Source.CALLED:
        where = hearsay(engine, row, option)
    elif option.source != Source.SENSED:
        where = whereabouts(engine, option)
    terms = wishes(engine.model, engine.names, me, option.action, genome, levels)
    terms["appeal"] = (appeal, where)
    terms["attachment"] = (option.pull, "it wants to keep up")
    terms |= belief_terms(engine, row, option, sum(amount for amount, _ in terms.values()))
    terms |= emotion_terms(engine, row, option)
    adjustment = option.score - sum(amount for amount, _ in terms.values())
    if abs(adjustment) > _NOTICEABLE:
        terms["adjustment"] = (adjustment, "something outside its mind changed the score")
    reasons = reasons_of(terms)
    has_target = option.target_id != NONE or option.actor != NO_ACTOR
    if (has_target or option.source != Source.SENSED) and not round(appeal, 2):
        reasons.append(where)
    return Choice(
        action=engine.names.actions[option.action],
        target=None if option.target_id == NONE else int(option.target_id),
        distance=float(option.distance),
        score=float(option.score),
        terms={name: float(amount) for name, (amount, _) in terms.items() if amount},
        reason="; ".join(reasons) or NOTHING_PRESSES,
        chosen=_is_planned(engine, row, option),
        actor=_actor(engine, row, option),
    )


def _is_planned(engine: Engine, row: int, option: Option) -> bool:
    me = engine.state.creatures[row]
    target = NONE if me.target == NONE else target_id(engine.model, engine.state, me)
    same_target = target in (NONE, option.target_id) and option.actor == me.actor
    return bool(option.action == me.action and same_target)


def _passed_over(engine: Engine, row: int) -> dict[str, str]:
    model, state = engine.model, engine.state
    me = state.creatures[row]
    reasons = {}
    for code, name in enumerate(engine.names.actions):
        params = model.actions[me.kind, code]
        if not params.present or params.need == NONE or me.offered >> code & 1 or code == me.action:
            continue
        if params.verb == Verb.EXPLORE:  # it is left out whenever there is something better
            continue
        genome, levels = state.genes[row], state.felt[row]
        able = is_able(model, state, me, code)
        if not is_prompted(model, me.kind, code, genome, levels, me.decided_need):
            if (
                able
                and model.kinds[me.kind].scorer == Scorer.UTILITY
                and levels[params.need] < _LOW
            ):
                worth = total_relief(model, me.kind, code, genome, levels)
                reasons[name] = f"its nature values that at only {worth:.2f}, too little to act on"
        elif has_given_up(me, code, me.decided):
            reasons[name] = "it has only just given that up"
        elif able and params.verb == Verb.MATE and _sees_only_strangers(engine, row):
            reasons[name] = "every willing mate that it sees is too unlike it"
        elif able:
            sees = "knows no way to" if params.verb == Verb.VISIT else "sees no"
            if model.kinds[me.kind].knowledge.limited and not targets_creature(params.verb):
                sees = "knows of no"
            reasons[name] = f"it {sees} {_wanted(engine, row, code)}"
        elif params.verb == Verb.MATE:
            reasons[name] = f"it {hindered(engine, row, mating_blocker(model, state, me))}"
    return reasons


def _sees_only_strangers(engine: Engine, row: int) -> bool:
    """Whether there are willing mates in sight, and it could breed with none of them."""
    model, state, others = engine.model, engine.state, in_use(engine.state).creatures
    me = state.creatures[row]
    sight = sight_of(model, state, me, state.genes[row])
    seen = (others["kind"] == me.kind) & others["willing"] & (others["id"] != me.id)
    seen &= np.hypot(others["x"] - me.x, others["y"] - me.y) <= sight
    rows = np.flatnonzero(seen).tolist()
    return bool(rows) and not any(are_compatible(engine, row, other) for other in rows)


def plan(engine: Engine, row: int) -> list[str]:
    state = engine.state
    me = state.creatures[row]
    if me.held or is_egg(state, me):
        return []
    if not is_open(engine.model, state, me.x, me.y):
        return ["make for dry land"]
    distance = math.hypot(me.goal_x - me.x, me.goal_y - me.y)
    if me.controlled:
        return [f"go {distance:.1f} tiles to where it is steered" if me.pace else "stand"]
    if me.action == NONE:
        return []
    rule = _rule(engine, row, me.action)
    steps = [engine.names.actions[me.action]]
    if rule.verb == "mate" and not me.led and engine.model.kinds[me.kind].breeding.incubation:
        steps.append("lay an egg")
    if me.actor != NO_ACTOR and rule.verb in _WITH_ACTOR:
        steps = [f"{steps[0]} {_WITH_ACTOR[rule.verb]} {_target(engine, row)}"]
    if me.seeking:
        return [f"go {distance:.1f} tiles {destination(engine, row)}", *steps]
    if me.waiting:
        return [f"wait for {_target(engine, row)} to be free", *steps]
    if me.arrived or rule.verb in ("stay", "roam", "flee"):
        return steps
    if rule.verb == "visit":
        return [f"go to the nearest {rule.terrain}", *steps]
    way = "go round an obstacle" if me.detouring else f"go {distance:.1f} tiles"
    return [f"{way} to {_target(engine, row)}", *steps]


def _target(engine: Engine, row: int) -> str:
    me = engine.state.creatures[row]
    if me.actor != NO_ACTOR:
        return actor_of(engine.state, me).name.decode()
    if targets_creature(engine.model.actions[me.kind, me.action].verb):
        other = engine.state.creatures[me.target]
        return f"{engine.names.kinds[other.kind]} {other.id}"
    return f"the {engine.names.things[engine.state.things[me.target].type_id]}"


def _note(engine: Engine, row: int) -> str:
    me = engine.state.creatures[row]
    if me.held:
        return "It is being held."
    if me.controlled:
        return "It is under control, and chooses nothing."
    if is_egg(engine.state, me):
        seconds = (me.born - engine.counters.tick) * engine.model.dt
        return f"It is an egg, and hatches in {seconds:.1f} s."
    return f"{rebuff(engine, row)} {_origin(engine, row)}".strip()


def rebuff(engine: Engine, row: int) -> str:
    """Why it did not do as the hand wished."""
    me = engine.state.creatures[row]
    if me.declined in _REFUSALS:
        gift = engine.names.things[me.declined_type]
        return f"It was offered the {gift}, and declined: {_REFUSALS[me.declined]}."
    if me.unmatched not in BLOCKERS:
        return ""
    creatures, who, why = in_use(engine.state).creatures, "its mate", BLOCKERS[me.unmatched]
    for other in np.flatnonzero(creatures["id"] == me.unmatched_by).tolist():
        kind = engine.names.kinds[creatures[other].kind]
        who = "it" if other == row else f"{kind} {me.unmatched_by}"
        why = hindered(engine, other, me.unmatched)
    return f"It was put down, and made no match: {who} {why}."


def _origin(engine: Engine, row: int) -> str:
    """How it came by its plan, unless that is simply its best option."""
    model, state = engine.model, engine.state
    me, kind = state.creatures[row], model.kinds[state.creatures[row].kind]
    if not is_open(model, state, me.x, me.y):
        return "It can do nothing else until it is out of the water."
    if me.action == NONE:
        return ""
    if has_gift(model, me):
        return f"It was given {_target(engine, row)}."
    if me.matched:
        return f"It was {'matched with' if me.led else 'put down beside'} {_target(engine, row)}."
    if me.led:
        return f"This was begun by {_target(engine, row)}, and it had no say."
    is_utility = kind.scorer == Scorer.UTILITY
    if me.waiting and is_utility:
        return f"It will leave for anything that scores over {me.worth:.2f}."
    options = [option for option in state.considered[row] if option.action != NONE]
    floor = kind.mind.least_score
    if is_utility and options and options[0].score <= floor:
        return f"Nothing else was worth doing: it takes a score over {floor:.2f} to stir it."
    if is_utility and me.worth <= floor:
        return "It has just tired of a queue, and will choose afresh after this."
    planned = [_is_planned(engine, row, option) for option in options]
    if not planned or planned[0]:
        return ""
    if not any(planned):
        return "It chose this earlier, and nothing has scored enough to replace it."
    keeps = "" if is_utility else ", and keeps to it while it is among them"
    return f"It drew this by chance from its best {kind.mind.best_of} options{keeps}."
