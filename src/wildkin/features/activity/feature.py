"""What hours of activity add to a world."""

from wildkin.engine.build import Builder
from wildkin.engine.codes import NONE
from wildkin.engine.columns import Column, computed
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.params import trait
from wildkin.features.activity import resting
from wildkin.features.activity.resting import Model
from wildkin.scenario.fields import FAR
from wildkin.scenario.hooks import Scope
from wildkin.sim.land.light import HOURS


def _give_night_sight(builder: Builder) -> None:
    for kind, (name, rules) in enumerate(builder.scenario.biologies.items()):
        if rules.activity.gives_night_sight(Scope("activity", builder.scenario, name, rules)):
            builder.model.kinds["eyes"]["least_sight"][kind] = builder.trait(FAR)


def _clock(hour: float) -> str:
    hours, minutes = divmod(round(hour * 60) % (HOURS * 60), 60)
    return f"{hours:02}:{minutes:02}"


def _explain(engine: Engine, row: int) -> list[str]:
    model, state = Model.of(engine), engine.state
    me, genome = state.creatures[row], state.genes[row]
    activity = model.kinds[me.kind].activity
    peak, half = trait(activity.peak, genome), trait(activity.hours, genome) / 2
    if model.rests[me.kind] == NONE or 2 * half >= HOURS:
        return []
    hours = f"from {_clock(peak - half)} to {_clock(peak + half)}"
    if not resting.is_off_hours(model, state, row):
        return [f"It is within its hours, which are {hours}."]
    outside = f"It is outside its hours, which are {hours}"
    if me.action != NONE and model.actions[me.kind, me.action].escapes:
        return [f"{outside}, but danger keeps it up."]
    if (need := resting.dire_need(model, state, row)) != NONE:
        return [f"{outside}, but {engine.names.needs[need]} keeps it up."]
    return [f"{outside}, so it would rather rest."]


_OFF_HOURS = Column(
    "off_hours",
    "flag",
    "Whether it is outside its hours of activity.",
    computed(resting.is_off_hours, bool),
)
ACTIVITY = Feature(
    "activity",
    is_on=lambda it: any(rules.activity.enabled for rules in it.biologies.values()),
    model=Model,
    systems=(resting.offer_rest, resting.drowse),
    columns=(_OFF_HOURS,),
    explain=_explain,
    terms={resting.TERM: "it is outside its hours"},
    adjust=_give_night_sight,
)
