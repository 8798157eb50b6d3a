"""How creatures look at their age."""

import numpy as np

from wildkin.core.jit import kernel
from wildkin.core.rows import Array
from wildkin.life.body import age_of, grown_share
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, curve_at, trait
from wildkin.model.state import State


def appearance(engine: Engine) -> dict[str, Array]:
    height, fade = np.empty((2, engine.tally.creatures), np.float32)
    _appearance(engine.model, engine.state, height, fade)
    return {"height": height, "fade": fade}


@kernel
def _appearance(model: Model, state: State, height: Array, fade: Array) -> None:
    for row in range(len(height)):
        me, genome = state.creatures[row], state.genes[row]
        looks, lived = model.kinds[me.kind].looks, age_of(model, state, me) / me.life_span
        share = curve_at(model, looks.growth, genome, lived) * grown_share(me) ** (1 / 3)
        height[row] = trait(looks.height, genome) * share
        fade[row] = curve_at(model, looks.fading, genome, lived)
