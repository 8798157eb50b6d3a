"""Putting a creature in a pack from outside."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.engine.state import in_use
from wildkin.features.company.following import distance_to
from wildkin.features.packs.membership import most_adults
from wildkin.features.packs.tables import State
from wildkin.runtime.errors import WildkinError
from wildkin.sim.body.body import is_adult, is_egg
from wildkin.sim.body.owners import are_on_one_side


def join(engine: Engine, row: int, mate: int) -> None:
    """Refuse what the next tick would undo."""
    model, state = engine.model, in_use(State.of(engine))
    creatures, packs = state.creatures, state.members["pack"][:, 0]
    if not are_on_one_side(state, row, mate):
        raise WildkinError(
            f"A pack is all wild or has one owner, and creatures {creatures[row].id} and "
            f"{creatures[mate].id} differ. Use Tame or SetFree first."
        )
    heads = np.flatnonzero(creatures["id"] == packs[mate]).tolist()
    head = next((it for it in heads if are_on_one_side(state, row, it)), mate)
    me, leader = creatures[row], creatures[head]
    if is_egg(state, me) or not is_adult(model, state, leader):
        raise WildkinError("Only an adult can lead a pack, and no egg can join one.")
    limit = trait(model.kinds[me.kind].pack.range, state.genes[row])
    if distance_to(me, leader.x, leader.y) > limit:
        raise WildkinError(
            f"Creature {me.id} is more than pack.range from the leader, {leader.id}. Move it."
        )
    rows = {row, head, *np.flatnonzero((packs == me.id) | (packs == leader.id)).tolist()}
    rows = {it for it in rows if are_on_one_side(state, row, it)}  # some may just have been tamed
    adults = sum(is_adult(model, state, creatures[it]) for it in rows)
    if adults > (most := min(most_adults(model, state, it) for it in (row, head))):
        raise WildkinError(
            f"That would make a pack of {adults} adults, and pack.members is {most}."
        )
    packs[list(rows)] = leader.id
