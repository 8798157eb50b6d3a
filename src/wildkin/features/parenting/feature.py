"""What parenting adds to a world."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.columns import Column, computed
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.features.company.links import name_of
from wildkin.features.parenting import care
from wildkin.features.parenting.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.food.predation import resistance_of


@inlined
def _is_guarded(model: Model, state: State, row: int) -> bool:
    return state.alarms.shape[1] > 0 and state.company[row, 0].guard > 0


def _explain(engine: Engine, row: int) -> list[str]:
    state, sentences = State.of(engine), []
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


PARENTING = Feature(
    "parenting",
    is_on=lambda it: any(rules.parenting.enabled for rules in it.biologies.values()),
    state=State,
    model=Model,
    systems=(care.mind_young, care.offer_defence),
    columns=(
        Column("guarded", "flag", "Whether a parent guards it.", computed(_is_guarded, bool)),
    ),
    explain=_explain,
    terms={"devotion": "its young is in danger"},
)
