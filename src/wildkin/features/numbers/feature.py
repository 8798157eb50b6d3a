"""What a range of numbers adds to a world."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.features.numbers import regulation
from wildkin.features.numbers.tables import Model, State


def _explain(engine: Engine, row: int) -> list[str]:
    model, state = Model.of(engine), State.of(engine)
    kind = state.creatures[row].kind
    if model.kinds[kind].mating == NONE:
        return []
    bounds, outlook = model.bounds[kind], state.outlooks[kind]
    count = f"Its kind numbers {state.herds[kind].alive:,}, in a range of {bounds.fewest:,} to "
    count += f"{bounds.most:,}"
    if outlook.is_full:
        return [f"{count}, so none breeds."]
    if (chance := regulation.chance_of_young(model, state, kind)) < 1:
        return [f"{count}, so it has only {chance:.0%} of the young that it would."]
    helps = []
    if outlook.haste > 1:
        helps.append(f"is ready to breed {outlook.haste:.1f} times as soon")
    if outlook.mate_range > model.kinds[kind].breeding.range:
        helps.append(f"finds mates up to {outlook.mate_range:.0f} tiles off")
    return [f"{count}, so it {' and '.join(helps)}."] if helps else []


NUMBERS = Feature(
    "numbers",
    is_on=lambda it: any(rules.numbers.range for rules in it.biologies.values()),
    state=State,
    model=Model,
    systems=(regulation.take_stock, regulation.limit_births),
    explain=_explain,
    reconfigure=lambda _, after: regulation.set_outlooks(after.model, after.state),
)
