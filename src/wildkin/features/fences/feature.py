"""What fences add to a world. Their table is the core's, as its paths read it."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.features.fences import building
from wildkin.runtime.words import spaced
from wildkin.sim.land.gaits import flies

_NEAR = 3  # tiles within which a fence is worth a word


def _explain(engine: Engine, row: int) -> list[str]:
    me, sentences = engine.state.creatures[row], []
    near = tuple(slice(max(0, int(at) - _NEAR), int(at) + _NEAR + 1) for at in (me.y, me.x))
    fences = list(engine.scenario.fences.items())
    for code in filter(None, np.unique(engine.state.fences[near]).tolist()):
        name, fence = fences[code - 1]
        if int(engine.model.gaits[me.gait].stopped_by) >> code & 1:
            how = "stops it"
        elif engine.names.kinds[me.kind] in fence.passable:
            how = "lets it through"
        else:
            how = f"is one that it can {'fly over' if flies(engine.model, me) else 'jump'}"
        sentences.append(f"The {spaced(name)} nearby {how}, and nothing can bite through it.")
    return sentences


def _invariants(model: Model, state: State) -> Findings:
    yield "fences have the map's shape", len(state.fences) == len(state.terrain) + 1


FENCES = Feature(
    "fences",
    is_on=lambda scenario: bool(scenario.fences),
    systems=(building.put_up,),
    explain=_explain,
    invariants=_invariants,
)
