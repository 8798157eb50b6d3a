"""What parenting adds to a world."""

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.columns import Column, computed
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, OptionWords
from wildkin.engine.state import KeptOption, in_use
from wildkin.features.company.links import name_of
from wildkin.features.parenting import care, defence
from wildkin.features.parenting.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.settings import Verb
from wildkin.sim.food.predation import resistance_of


@inlined
def _is_guarded(model: Model, state: State, row: int) -> bool:
    return state.alarms.shape[1] > 0 and state.company[row, 0].guard > 0


def _feeding(engine: Engine, row: int) -> list[str]:
    """Return sentences on each parent that feeds it, and each of its young that it feeds."""
    model, state = Model.of(engine), in_use(State.of(engine))
    ids, kin, sentences = state.creatures["id"], state.ancestry, []
    is_parent = (ids == kin[row].parent_a) | (ids == kin[row].parent_b)
    is_child = (kin["parent_a"] == ids[row]) | (kin["parent_b"] == ids[row])
    for other in map(int, np.flatnonzero(is_parent | is_child)):
        young, parent = (row, other) if is_parent[other] else (other, row)
        if care.is_young(model, state, young) and care.ration(model, state, young, parent) > 0:
            words = "Its parent, {}, feeds it." if young == row else "It feeds its young, {}."
            sentences.append(words.format(name_of(engine, ids[other])))
    return sentences


def _explain(engine: Engine, row: int) -> list[str]:
    state, sentences = State.of(engine), _feeding(engine, row)
    alarm, guard = state.alarms[row, 0], state.company[row, 0].guard
    if guard > 0:
        own = resistance_of(state.creatures[row])
        sentences.append(
            f"A parent guards it, which raises its resistance from {own:.2g} to {own + guard:.2g}."
        )
    if alarm.ward != NONE:
        foe = (
            name_of(engine, alarm.hunter)
            if alarm.actor == NO_ACTOR
            else state.actors[alarm.actor - 1].name.decode()
        )
        sentences.append(f"Its young, {name_of(engine, alarm.ward)}, is in danger from {foe}.")
    return sentences


def _explain_option(engine: Engine, row: int, option: KeptOption) -> OptionWords | None:
    """Roaming with no actor has an appeal only where `offer_defence` proposed it."""
    action = engine.model.actions[engine.state.creatures[row].kind, option.action]
    if action.verb == Verb.ROAM and option.actor == NO_ACTOR and option.appeal > 0:
        return OptionWords("it guards its young by staying near", "to its young")
    return None


PARENTING = Feature(
    "parenting",
    is_on=lambda it: any(rules.parenting.enabled for rules in it.biologies.values()),
    state=State,
    model=Model,
    systems=(care.mind_young, defence.offer_defence),
    columns=(
        Column("guarded", "flag", "Whether a parent guards it.", computed(_is_guarded, bool)),
    ),
    explain=_explain,
    explain_option=_explain_option,
    terms={"devotion": "its young is in danger"},
)
