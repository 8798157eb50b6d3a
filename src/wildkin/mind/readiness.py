"""Whether creatures would mate if they were put down beside a partner."""

from wildkin.core.jit import kernel
from wildkin.core.rows import Array
from wildkin.life.body import hindrance
from wildkin.mind.threshold import urgency
from wildkin.model.codes import Hindrance
from wildkin.model.laws import Model
from wildkin.model.state import State


@kernel
def list_hindrances(model: Model, state: State, rows: Array, found: Array) -> None:
    """Put the Hindrance of each of `rows` into `found`."""
    for place, row in enumerate(rows):
        me = state.creatures[row]
        why = hindrance(model, state, me)
        if why == Hindrance.NOTHING:
            mating = model.actions[me.kind, model.kinds[me.kind].mating]
            if urgency(mating, state.genes[row], state.needs[row]) <= 0:
                why = Hindrance.CONTENT
        found[place] = why.value
