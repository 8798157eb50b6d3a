"""A creature's few memories of places: learning one, being told one, and forgetting.

A finding stays on the memory that it befell, with the tick and how sure the creature had been.
"""

import math

from wildkin.engine.codes import GROUND, NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import parallel, thinkers
from wildkin.features.memory.tables import Finding, Memory, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Table
from wildkin.sim.mind.steering import NO_WAY

_FADE_TICKS = 10


@inlined
def slots_of(model: Model, state: State, row: int) -> int:
    """How many of its row of memories it has the use of. The rest are vacant."""
    params = model.kinds[state.creatures[row].kind].knowledge
    slots = round(trait(params.slots, state.genes[row])) if params.limited else 0
    return min(slots, int(state.memories.shape[1]))


@inlined
def belief(memory: Memory) -> float:
    """How sure it is that the thing is there."""
    return 0.0 if memory.empty else float(memory.sureness)


@inlined
def finding_in(memory: Memory, tick: int) -> int:
    """The Finding that befell a memory in this tick, if any."""
    return int(memory.finding) if memory.noted == tick else Finding.NOTHING.value


@inlined
def distance_to(memory: Memory, x: float, y: float) -> float:
    return math.sqrt((memory.x - x) ** 2 + (memory.y - y) ** 2)


@inlined
def find(memories: Table[Memory], what: int, x: float, y: float, within: float) -> int:
    """The slot of the nearest memory of `what` that is `within` tiles of a point, or NONE."""
    nearest, least = NONE, within * within
    for slot in range(len(memories)):
        memory = memories[slot]
        if memory.what == what and memory.sureness > 0:
            squared = (memory.x - x) ** 2 + (memory.y - y) ** 2
            if squared <= least:
                nearest, least = slot, squared
    return nearest


@inlined
def learn(model: Model, state: State, row: int, what: int, x: float, y: float) -> None:
    """Be sure of what it has met for itself, at a point on the map."""
    memories, tick = state.memories[row], state.counters[0].tick
    slot = find(memories, what, x, y, model.kinds[state.creatures[row].kind].knowledge.patch)
    if slot == NONE:
        slot = _room(model, state, row, what, 0.0 if what == GROUND else math.inf)
        if slot == NONE:
            return
        memories[slot].what, memories[slot].sureness = what, 0.0
    confirm(memories[slot], x, y, tick)


@inlined
def confirm(memory: Memory, x: float, y: float, tick: int) -> None:
    """It sees the thing at (x, y). A place that it believed in stays where it was."""
    if is_seen_in(memory, tick):
        return
    known = belief(memory) > 0
    if not known:
        memory.x, memory.y = x, y
    _note(memory, Finding.CONFIRMED.value if known else Finding.DISCOVERED.value, tick, 1.0)


@inlined
def find_empty(memory: Memory, tick: int) -> None:
    """It keeps the place in mind, as food may grow there again."""
    if memory.empty:
        memory.when, memory.sureness = tick, 1.0
    else:
        _note(memory, Finding.FOUND_EMPTY.value, tick, 1.0)


@inlined
def is_seen_in(memory: Memory, tick: int) -> bool:
    return memory.when == tick and not memory.told and belief(memory) > 0


@inlined
def is_news(
    model: Model, state: State, row: int, what: int, x: float, y: float, when: int, sureness: float
) -> bool:
    """Whether hearing this would leave it surer, on fresher evidence, and it has room."""
    params, memories = model.kinds[state.creatures[row].kind].knowledge, state.memories[row]
    held = sureness * trait(params.trust, state.genes[row])
    if held < params.faintest:
        return False
    slot = find(memories, what, x, y, params.patch)
    if slot == NONE:
        return _room(model, state, row, what, held) != NONE
    return when > memories[slot].when and held > belief(memories[slot])


@inlined
def tell(
    model: Model, state: State, row: int, what: int, x: float, y: float, when: int, sureness: float
) -> bool:
    """Tell the creature in `row` of what was seen in the tick `when`. Returns if it was news.

    `sureness` is the teller's. The listener holds it less surely.
    """
    if not is_news(model, state, row, what, x, y, when, sureness):
        return False
    params, memories = model.kinds[state.creatures[row].kind].knowledge, state.memories[row]
    slot = find(memories, what, x, y, params.patch)
    held = sureness * trait(params.trust, state.genes[row])
    if slot == NONE:
        slot = _room(model, state, row, what, held)
        memories[slot].what, memories[slot].sureness = what, 0.0
    memory = memories[slot]
    _note(memory, Finding.HEARD.value, state.counters[0].tick, held)
    memory.x, memory.y, memory.when = x, y, when
    return True


@inlined
def forget(memories: Table[Memory], x: float, y: float) -> None:
    """Drop whatever it remembers at just this point."""
    for memory in memories:
        if memory.x == x and memory.y == y:
            memory.sureness = 0.0


@inlined
def _note(memory: Memory, finding: int, tick: int, sureness: float) -> None:
    memory.was, memory.finding, memory.noted = belief(memory), finding, tick
    memory.sureness, memory.when = sureness, tick
    memory.told, memory.empty = finding == Finding.HEARD, finding == Finding.FOUND_EMPTY


@inlined
def _room(model: Model, state: State, row: int, what: int, claim: float) -> int:
    """The slot that it can best spare for a new memory, or NONE.

    That is a vacant one, then a mark of ground, then the faintest of whatever it has most of,
    counting the newcomer. Its one memory of a thing goes only if it is less sure than `claim`.
    """
    memories = state.memories[row][: slots_of(model, state, row)]
    victim, worst, has_ground = NONE, -math.inf, False
    for slot in range(len(memories)):
        if memories[slot].sureness == 0:
            return slot
        has_ground |= memories[slot].what == GROUND
    for slot in range(len(memories)):
        memory = memories[slot]
        if has_ground and memory.what != GROUND:
            continue
        alike = 0
        for other in memories:
            alike += other.what == memory.what
        if not has_ground and alike == 1 and belief(memory) >= claim:
            continue
        dispensable = 2 * (alike + (memory.what == what)) - belief(memory) - memory.sureness / 2
        if dispensable > worst:
            victim, worst = slot, dispensable
    return victim


@inlined
def _fading(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].creatures if state.counters[0].tick % _FADE_TICKS == 0 else 0


@parallel(_fading)
def fade(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        params = model.kinds[state.creatures[row].kind].knowledge
        kept = maths.power(0.5, _FADE_TICKS * model.dt / trait(params.half_life, state.genes[row]))
        slots = slots_of(model, state, row)  # a command may have lowered its gene
        for slot, memory in enumerate(state.memories[row]):
            sureness = memory.sureness * kept
            memory.sureness = sureness if sureness >= params.faintest and slot < slots else 0.0


@parallel(thinkers)
def forget_unreachable(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """After steering: forget each place that a thinker sought, and found no way to."""
    for row in scratch.thinkers[start:stop]:
        if scratch.notes[row] == NO_WAY:
            forget(state.memories[row], state.creatures[row].goal_x, state.creatures[row].goal_y)
