"""What packs add to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.codes import NONE
from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings
from wildkin.engine.retiming import values_of
from wildkin.engine.state import in_use
from wildkin.features.company.links import name_of
from wildkin.features.packs import membership, sharing
from wildkin.features.packs.tables import Member, Model, Scratch, State
from wildkin.runtime.tables import default_rows
from wildkin.sim.food.predation import might_of


def _explain(engine: Engine, row: int) -> list[str]:
    state = in_use(State.of(engine))
    me, pack = state.creatures[row], state.members[row, 0].pack
    if pack == NONE:
        return []
    size = np.count_nonzero(state.members["pack"] == pack)
    if size == 1:
        return ["It has no pack."]
    follows = f"It is in a pack of {size}, led by {name_of(engine, pack)}."
    sentences = [f"It leads a pack of {size}." if pack == me.id else follows]
    if lent := state.company[row, 0].might:
        own = might_of(me)
        sentences.append(f"Its mates raise its might from {own:.2g} to {own + lent:.2g}.")
    return sentences


def _invariants(model: params.Model, state: State) -> Findings:
    creatures, packs = state.creatures, state.members["pack"][:, 0]
    enabled = model.kinds["pack"]["enabled"][creatures["kind"]]
    yield "only kinds that live in packs are in one", enabled | (packs == NONE)
    for kind in np.unique(creatures["kind"][enabled]):
        is_kin = creatures["kind"] == kind
        yield "a pack is of one kind", ~np.isin(packs[is_kin], creatures["id"][~is_kin])


def _reconfigure(before: Tables, after: Tables) -> None:
    after.state.members[~values_of(after, "pack", "enabled")] = default_rows(Member, 1)


_PACK = Column(
    "pack", "id", "Its pack's leader; itself, if it leads or is alone.", stored("pack", "members")
)
PACKS = Feature(
    "packs",
    is_on=lambda it: any(rules.pack.enabled for rules in it.biologies.values()),
    state=State,
    model=Model,
    scratch=Scratch,
    systems=(membership.muster, sharing.join_in),
    columns=(_PACK,),
    explain=_explain,
    terms={"loyalty": "its pack is after this prey"},
    invariants=_invariants,
    reconfigure=_reconfigure,
)
