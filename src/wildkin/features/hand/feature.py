"""What the hand adds to a world. It acts through commands, and has no system."""

from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model
from wildkin.features.hand import carrying
from wildkin.features.hand.tables import State


def _invariants(model: Model, state: State) -> Findings:
    yield "the rebuffed have a reason", state.rebuffs.size or not state.creatures["rebuffed"].any()


HAND = Feature("hand", state=State, invariants=_invariants, columns=carrying.COLUMNS)
