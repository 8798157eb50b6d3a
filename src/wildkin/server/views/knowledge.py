"""What a creature knows, and what it is telling another."""

import numpy as np

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.names import subject_of
from wildkin.engine.params import trait
from wildkin.engine.state import in_use
from wildkin.features.memory.gossip import is_talking, topic, topics
from wildkin.features.memory.tables import Memory, State
from wildkin.server.frames import inside
from wildkin.server.protocol.replies import Gossip, Knowledge, Place, Remark, Spot
from wildkin.server.protocol.requests import GetGossip
from wildkin.sim.actions.settings import Verb
from wildkin.sim.body.body import sight_of

MAX_TALKS = 12


def knowledge(engine: Engine, creature_id: int) -> Knowledge:
    model, state, row = engine.model, State.of(engine), engine.row_of(creature_id)
    me = state.creatures[row]
    places = [_place(engine, memory) for memory in state.memories[row] if memory.sureness]
    omniscient = model.kinds[me.kind].eyes.omniscient
    return Knowledge(
        id=creature_id,
        sight=None if omniscient else sight_of(model, state, me, state.genes[row]),
        places=sorted(places, key=lambda place: -place.sureness),
        seeking=Spot(x=me.goal_x, y=me.goal_y) if me.seeking else None,
    )


def gossip(engine: Engine, view: GetGossip) -> Gossip:
    creatures = in_use(engine.state).creatures
    rows = np.flatnonzero(inside(creatures, view) & creatures["engaged"] & ~creatures["led"])
    verbs = engine.model.actions["verb"][creatures["kind"][rows], creatures["action"][rows]]
    remarks = (remark_in(engine, row) for row in rows[verbs == Verb.TALK][:MAX_TALKS].tolist())
    return Gossip(remarks=[remark for remark in remarks if remark])


def remark_in(engine: Engine, row: int) -> Remark | None:
    """The one that began the talk has its first half, and the other its second, if it has news."""
    model, state = engine.model, State.of(engine)
    me = state.creatures[row]
    if not is_talking(model, state, row):
        return None
    turns = [(row, int(me.target)), (int(me.target), row)]
    if me.progress > trait(model.actions[me.kind, me.action].duration, state.genes[row]) / 2:
        turns.reverse()
    for speaker, listener in turns:
        slot = topic(model, state, speaker, listener) if topics(model, state, speaker) else NONE
        if slot != NONE:
            return Remark(
                speaker=state.creatures[speaker].id,
                listener=state.creatures[listener].id,
                place=_place(engine, state.memories[speaker, slot]),
            )
    return None


def _place(engine: Engine, memory: Memory) -> Place:
    return Place(
        what=subject_of(engine.names, memory.what),
        x=memory.x,
        y=memory.y,
        sureness=memory.sureness,
        told=bool(memory.told),
        empty=bool(memory.empty),
    )
