"""At the end of a talk, each tells the other of the places that it is surest would be news."""

from wildkin.engine.codes import GROUND, NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.memory.memories import belief, is_news, tell
from wildkin.features.memory.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.settings import Verb


@serial
def gossip(model: Model, state: State, scratch: Scratch) -> None:
    """No creature is in two talks, so the order of rows makes no difference."""
    for row in range(state.counters[0].creatures):
        if state.creatures[row].finished and is_talking(model, state, row):
            _speak(model, state, row, state.creatures[row].target)
            _speak(model, state, state.creatures[row].target, row)


@inlined
def _speak(model: Model, state: State, teller: int, listener: int) -> None:
    for _ in range(topics(model, state, teller)):
        slot = topic(model, state, teller, listener)
        if slot == NONE:
            return
        said = state.memories[teller, slot]
        tell(model, state, listener, said.what, said.x, said.y, said.when, belief(said))


@inlined
def is_talking(model: Model, state: State, row: int) -> bool:
    me = state.creatures[row]
    if not me.engaged or model.actions[me.kind, me.action].verb != Verb.TALK:
        return False
    partner = state.creatures[me.target]
    return partner.engaged and partner.action == me.action and partner.target == row


@inlined
def topics(model: Model, state: State, row: int) -> int:
    return round(trait(model.kinds[state.creatures[row].kind].knowledge.topics, state.genes[row]))


@inlined
def topic(model: Model, state: State, teller: int, listener: int) -> int:
    """The slot of the teller's surest memory that would be news, or NONE."""
    best, surest = NONE, 0.0
    for slot, memory in enumerate(state.memories[teller]):
        sure = belief(memory)
        if sure <= surest or memory.what == GROUND:
            continue
        if is_news(model, state, listener, memory.what, memory.x, memory.y, memory.when, sure):
            best, surest = slot, sure
    return best
