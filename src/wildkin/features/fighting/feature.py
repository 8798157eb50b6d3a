"""What fighting back adds to a world."""

from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model, trait
from wildkin.features.fighting import fights
from wildkin.features.wounds.health import foe_of, has_courage, health_of
from wildkin.features.wounds.tables import State, has_fights


def _explain(engine: Engine, row: int) -> list[str]:
    model, state = engine.model, State.of(engine)
    params, sentences = model.kinds[state.creatures[row].kind].fighting, []
    if foe := engine.actor_name(foe_of(state, row), engine.counters.tick):
        seconds = (state.wounds[row, 0].angry_until - engine.counters.tick) * model.dt
        sentences.append(f"It is angry with {foe}, which hurt it, for {seconds:.0f} s more.")
    if params.enabled and (foe or health_of(model, state, row) < 1):
        courage = f"{trait(params.courage, state.genes[row]):.0%} of its health"
        sentences.append(
            f"It fights back until it has lost {courage}."
            if has_courage(model, state, row)
            else f"It is too badly hurt to fight back: it gives way once it has lost {courage}."
        )
    return sentences


def _invariants(model: Model, state: State) -> Findings:
    yield "a world with fights has room for wounds", state.wounds.shape[1] == 1


FIGHTING = Feature(
    "fighting",
    is_on=has_fights,
    systems=(fights.confront, fights.trade_blows),
    explain=_explain,
    invariants=_invariants,
)
