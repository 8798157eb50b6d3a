"""The options that a creature kept from its last decision, each with its reasons."""

from dataclasses import dataclass

from wildkin.engine.codes import (
    NO_ACTOR,
    NONE,
    Term,
)
from wildkin.engine.engine import Engine
from wildkin.engine.feature import OptionWords
from wildkin.engine.names import subject_of
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, KeptOption, State, in_use
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import target_id
from wildkin.sim.actions.settings import Target
from wildkin.sim.food.foraging import expected_rate
from wildkin.sim.food.predation import appetite
from wildkin.sim.mind.explain.mating import attractions
from wildkin.sim.mind.settings import Action
from wildkin.sim.mind.terms import NOTHING_PRESSES, core_words, in_words, kept_term

_FOODS = {"plants": "food", "carrion": "carrion", "prey": "fresh kill"}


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


def choices(engine: Engine, row: int) -> list[Choice]:
    """The best first. An action that the creature's kind has since lost is left out."""
    actions = engine.model.actions[engine.state.creatures[row].kind]
    return [
        _choice(engine, row, rank)
        for rank, option in enumerate(engine.state.considered[row])
        if option.action != NONE and actions[option.action].present
    ]


def feature_words(engine: Engine, row: int, option: KeptOption) -> OptionWords | None:
    """The words of the feature that offered an option, if one did."""
    return next(
        filter(None, (it.explain_option(engine, row, option) for it in engine.features)), None
    )


def action_settings(engine: Engine, row: int, action: int) -> Action:
    kind = engine.names.kinds[engine.state.creatures[row].kind]
    return engine.scenario.biologies[kind].actions[engine.names.actions[action]]


def target_noun(engine: Engine, row: int, action: int) -> str:
    """What an action is done to."""
    rule, name = action_settings(engine, row, action), engine.names.actions[action]
    if rule.properties.target == Target.OBJECT:
        objects = [
            each for each, params in engine.scenario.objects.items() if params.offers == name
        ]
        return f"free {' or '.join(objects) or 'place for it'}"
    if rule.properties.breeds and engine.state.creatures[row].sex != NONE:
        return "willing male"
    is_food = rule.properties.target == Target.FOOD
    return _FOODS[rule.diet] if is_food else rule.terrain or rule.properties.noun


def _label(engine: Engine, row: int, option: KeptOption) -> str:
    """The target's name, or only its sort once it has gone."""
    if option.actor != NO_ACTOR:
        return _actor(engine, row, option) or "an actor"
    target, state = (
        action_settings(engine, row, option.action).properties.target,
        in_use(engine.state),
    )
    if target == Target.TILE:
        return f"a patch of {subject_of(engine.names, option.what)}"
    if target in (Target.FOOD, Target.OBJECT):
        for type_id in state.things["type_id"][state.things["id"] == option.target_id]:
            return f"the {engine.names.things[type_id]}"
    else:
        for kind in state.creatures["kind"][state.creatures["id"] == option.target_id]:
            return f"{engine.names.kinds[kind]} {option.target_id}"
    return f"the {target_noun(engine, row, option.action)}"


def _actor(engine: Engine, row: int, option: KeptOption) -> str | None:
    return engine.actor_name(option.actor, engine.state.creatures[row].decided)


def _choice(engine: Engine, row: int, rank: int) -> Choice:
    state, names = engine.state, engine.names
    option = state.considered[row, rank]
    amounts = [kept_term(state, row, rank, term) for term in range(len(names.terms))]
    where = f"{_label(engine, row, option)} was {option.distance:.1f} tiles away"
    me = state.creatures[row]
    action = engine.model.actions[me.kind, option.action]
    if action.target == Target.NOTHING and option.actor == NO_ACTOR:
        where = "it could do this on the spot"
    feeds = action.attacks or action.target in (Target.FOOD, Target.TILE)
    if feeds and engine.model.kinds[me.kind].chooses_by_energy and option.actor == NO_ACTOR:
        where += _expectation(engine, row, option)
    if action.breeds:
        where += attractions(engine, row, option.target_id)
    if offered := feature_words(engine, row, option):
        where = offered.reason
    words = core_words(names, action.need, state.felt[row], amounts[Term.BIAS], where)
    for feature in engine.features:
        for name, clause in feature.terms.items():
            words[name] = clause if isinstance(clause, str) else clause(engine, row, option)
    words["adjustment"] = "something outside its mind changed the score"
    terms, reasons = in_words(names, amounts, words)
    has_target = option.target_id != NONE or option.actor != NO_ACTOR or feeds
    if (has_target or offered) and not round(terms.get("appeal", 0), 2):
        reasons.append(where)
    return Choice(
        action=engine.names.actions[option.action],
        target=None if option.target_id == NONE else int(option.target_id),
        distance=float(option.distance),
        score=float(option.score),
        terms=terms,
        reason="; ".join(reasons) or NOTHING_PRESSES,
        chosen=is_planned(engine, row, option),
        actor=_actor(engine, row, option),
    )


def _expectation(engine: Engine, row: int, option: KeptOption) -> str:
    model, state = engine.model, in_use(engine.state)
    me, appeal = state.creatures[row], float(option.appeal)
    if model.actions[me.kind, option.action].attacks:  # its appeal was scaled by its appetite
        prey = state.creatures[state.creatures["id"] == option.target_id]
        wish = appetite(model, state, row, prey[0]) if len(prey) else 0
        appeal = appeal / wish if wish else 0
    if not 0 < appeal < 1:
        return ""
    return (
        f", and promised {expected_rate(me, appeal):.1f} energy a second for the time it would take"
    )


def is_planned(engine: Engine, row: int, option: KeptOption) -> bool:
    return has_plan_for(engine.model, engine.state, engine.state.creatures[row], option)


@inlined
def has_plan_for(model: Model, state: State, me: Creature, option: KeptOption) -> bool:
    target = NONE if me.target == NONE else target_id(model, state, me)
    same_target = target in (NONE, option.target_id) and option.actor == me.actor
    return bool(option.action == me.action and same_target)
