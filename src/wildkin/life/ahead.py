"""Going through creatures, with the rows of those a little further on already on their way."""

from wildkin.core.jit import inlined
from wildkin.core.jit.prefetch import prefetch
from wildkin.model.scratch import Scratch
from wildkin.model.state import Creature, State

_CREATURES_AHEAD = 8
_THINKERS_AHEAD = 3  # each takes far longer


@inlined
def next_creature(state: State, row: int) -> Creature:
    prefetch(state.creatures, row + _CREATURES_AHEAD, 1)
    return state.creatures[row]


@inlined
def next_thinker(state: State, scratch: Scratch, thinker: int, stop: int) -> int:
    """Its row."""
    later = min(thinker + _THINKERS_AHEAD, stop - 1)
    row = scratch.thinkers[later]
    prefetch(state.creatures, row, 1)
    prefetch(state.genes, row, state.genes.shape[1])
    prefetch(state.needs, row, 1)
    prefetch(state.felt, row, 1)
    prefetch(scratch.options, later, 2)
    return int(scratch.thinkers[thinker])


@inlined
def next_chooser(state: State, scratch: Scratch, thinker: int, stop: int) -> int:
    later = scratch.thinkers[min(thinker + _THINKERS_AHEAD, stop - 1)]
    prefetch(state.considered, later, state.considered.shape[1])
    return next_thinker(state, scratch, thinker, stop)
