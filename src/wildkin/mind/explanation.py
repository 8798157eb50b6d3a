"""Why a creature is doing what it is doing, rebuilt from its last decision."""

import math
from dataclasses import dataclass

from wildkin.life.body import is_adult
from wildkin.life.plan import has_given_up
from wildkin.mind import scoring
from wildkin.mind.senses import is_able
from wildkin.model.codes import NONE, Guild, Verb, labels
from wildkin.model.engine import Engine
from wildkin.model.laws import trait
from wildkin.model.state import Option
from wildkin.scenario.biology import Action

_FOODS = {"plants": "plant food", "carrion": "carrion", "prey": "fresh kill"}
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


@dataclass(frozen=True)
class Explanation:
    id: int
    kind: str
    guild: str
    decided: float | None  # the time of the decision, if it has made one
    needs: dict[str, float]  # as they were then
    action: str | None
    options: list[Choice]  # the best first
    passed_over: dict[str, str]  # actions that a need prompted but that had no option, and why
    plan: list[str]

    def __str__(self) -> str:
        role = "" if self.kind == self.guild else f", a {self.guild},"
        who = f"{self.kind.capitalize()} {self.id}{role}"
        if self.decided is None:
            return f"{who} has not decided anything yet."
        plan = f"plans to {', then '.join(self.plan)}" if self.plan else "is about to choose again"
        lines = [f"{who} {plan}."]
        if self.needs:
            levels = ", ".join(f"{name} {level:.2f}" for name, level in self.needs.items())
            lines.append(f"Its needs, where 1 is content: {levels}.")
        for rank, option in enumerate(self.options, 1):
            lines.append(f"{rank}. {option.action} scores {option.score:.2f}: {option.reason}.")
        lines += [f"It would {action}, but {why}." for action, why in self.passed_over.items()]
        return "\n".join(lines)


def explain(engine: Engine, row: int) -> Explanation:
    me, names = engine.state.creatures[row], engine.names
    decided = me.decided != NONE
    levels = (engine.state.felt if decided else engine.state.needs)[row]
    needs = engine.scenario.biologies[names.kinds[me.kind]].needs
    best = [option for option in engine.state.considered[row] if decided and option.action != NONE]
    return Explanation(
        id=int(me.id),
        kind=names.kinds[me.kind],
        guild=labels(Guild)[me.guild],
        decided=round(float(me.decided * engine.model.dt), 9) if decided else None,
        needs={name: float(levels[names.needs.index(name)]) for name in needs},
        action=None if me.action == NONE else names.actions[me.action],
        options=[
            _choice(engine, row, option)
            for option in best
            if engine.model.actions[me.kind, option.action].present
        ],
        passed_over=_passed_over(engine, row) if decided else {},
        plan=_plan(engine, row),
    )


def _rule(engine: Engine, row: int, action: int) -> Action:
    kind = engine.names.kinds[engine.state.creatures[row].kind]
    return engine.scenario.biologies[kind].actions[engine.names.actions[action]]


def _target_noun(rule: Action) -> str | None:
    nouns = {"hunt": "prey", "mate": "willing mate", "flee": "hunter", "visit": rule.terrain}
    return _FOODS[rule.diet] if rule.verb == "eat" else nouns.get(rule.verb)


def _choice(engine: Engine, row: int, option: Option) -> Choice:
    me, genome, levels = (
        engine.state.creatures[row],
        engine.state.genes[row],
        engine.state.felt[row],
    )
    kind, law = engine.model.kinds[me.kind], engine.model.actions[me.kind, option.action]
    rule = _rule(engine, row, option.action)
    terms = {
        "urgency": scoring.urgency(law, genome, levels),
        "commitment": scoring.commitment(kind, law, genome, levels, me.decided_profile),
        "bias": trait(law.bias, genome),
        "appeal": float(kind.mind.appeal_weight * option.appeal),
    }
    adjustment = float(option.score) - sum(terms.values())
    terms["adjustment"] = adjustment if abs(adjustment) > _NOTICEABLE else 0.0
    noun = _target_noun(rule)
    words = {
        "urgency": f"its {rule.need} need is past its threshold",
        "commitment": f"it is already seeing to its {rule.need} need",
        "bias": "this comes before other things" if terms["bias"] > 0 else "it would rather not",
        "appeal": f"the {noun} is {option.distance:.1f} tiles away",
        "adjustment": "something outside its mind changed the score",
    }
    terms = {name: value for name, value in terms.items() if value}
    reasons = [f"{words[name]} ({value:+.2f})" for name, value in terms.items()]
    return Choice(
        action=engine.names.actions[option.action],
        target=None if option.target_id == NONE else int(option.target_id),
        distance=float(option.distance),
        score=float(option.score),
        terms=terms,
        reason="; ".join(reasons) or "it is what there is to do when nothing presses",
    )


def _passed_over(engine: Engine, row: int) -> dict[str, str]:
    model, state = engine.model, engine.state
    me = state.creatures[row]
    reasons = {}
    for code, name in enumerate(engine.names.actions):
        law = model.actions[me.kind, code]
        if not law.present or law.need == NONE or me.offered >> code & 1:
            continue
        kind, genome, levels = model.kinds[me.kind], state.genes[row], state.felt[row]
        if not scoring.is_prompted(kind, law, genome, levels, me.decided_profile):
            continue
        if has_given_up(me, code, me.decided):
            reasons[name] = "it has only just given that up"
        elif is_able(model, state, me, code):
            sees = "knows no way to" if law.verb == Verb.VISIT else "sees no"
            reasons[name] = f"it {sees} {_target_noun(_rule(engine, row, code))}"
        elif law.verb == Verb.MATE:
            reasons[name] = "it bred lately" if is_adult(model, state, me) else "it is too young"
    return reasons


def _plan(engine: Engine, row: int) -> list[str]:
    me = engine.state.creatures[row]
    if not engine.model.terrains[engine.state.terrain[int(me.y), int(me.x)]].walkable:
        return ["make for dry land"]
    if me.action == NONE:
        return []
    name, rule = engine.names.actions[me.action], _rule(engine, row, me.action)
    if me.arrived or rule.verb in ("stay", "roam", "flee"):
        return [name]
    if rule.verb == "visit":
        return [f"go to the nearest {rule.terrain}", name]
    if rule.verb == "eat":
        target = f"the {engine.names.foods[engine.state.things[me.target].food]}"
    else:
        other = engine.state.creatures[me.target]
        target = f"{engine.names.kinds[other.kind]} {other.id}"
    distance = math.hypot(me.goal_x - me.x, me.goal_y - me.y)
    way = "go round an obstacle" if me.detouring else f"go {distance:.1f} tiles"
    return [f"{way} to {target}", name]
