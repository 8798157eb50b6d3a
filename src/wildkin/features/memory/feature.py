"""What limited knowledge adds to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.codes import DANGER, FIRST_TERRAIN, GROUND
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings, on_map
from wildkin.features.memory import gossip, memories, noticing, recall
from wildkin.features.memory.explain import TERMS, place_words
from wildkin.features.memory.tables import Model, State


def _invariants(model: params.Model, state: State) -> Findings:
    rows = state.memories
    terrains = range(FIRST_TERRAIN, FIRST_TERRAIN + len(model.terrains))
    known = (*range(len(model.things)), *terrains, DANGER, GROUND)
    yield "what is remembered is known", np.isin(rows["what"], known)
    yield "all places are on the map", on_map(state, rows["x"], rows["y"])


def _reconfigure(before: Tables, after: Tables) -> None:
    """With fewer slots, the faintest memories are lost."""
    old, new = before.state.memories, after.state.memories
    if new.shape[1] < old.shape[1]:
        order = np.argsort(-old["sureness"], axis=1, kind="stable")
        new[...] = np.take_along_axis(old, np.sort(order[:, : new.shape[1]]), axis=1)


MEMORY = Feature(
    "memory",
    is_on=lambda it: any(rules.knowledge.limited for rules in it.biologies.values()),
    state=State,
    model=Model,
    systems=(
        memories.fade,
        noticing.notice,
        recall.recall,
        recall.weigh_beliefs,
        memories.forget_unreachable,
        gossip.gossip,
    ),
    explain_option=place_words,
    terms=TERMS,
    invariants=_invariants,
    reconfigure=_reconfigure,
)
