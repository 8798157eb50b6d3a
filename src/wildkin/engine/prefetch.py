"""Going through creatures, with the rows of those a little further on already on their way."""

from wildkin.engine.scratch import Scratch
from wildkin.engine.state import KEPT_OPTIONS, Creature, KeptOption, Option, State, Thing
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.tables import dtype_of, offset_of

_CREATURES_AHEAD = 20
_THINKERS_AHEAD = 3  # each takes far longer
_CREATURE, _OPTION, _NUMBER = dtype_of(Creature).itemsize, dtype_of(Option).itemsize, 4  # bytes
_KEPT_OPTION = dtype_of(KeptOption).itemsize
_THING = dtype_of(Thing).itemsize
_FIRST_FIELDS = offset_of(Creature, "actor")  # bytes, as far as its target
_IN_EVERY_TICK = 128  # of a creature's first bytes; the processor fetches on by itself


@inlined
def next_creature(state: State, row: int) -> Creature:
    prefetch(state.creatures, row + _CREATURES_AHEAD, _IN_EVERY_TICK)
    return state.creatures[row]


@inlined
def creature_at(state: State, row: int) -> Creature:
    """For a loop so short that it must ask much further ahead, and reads only the first fields."""
    prefetch(state.creatures, row + 2 * _CREATURES_AHEAD, _FIRST_FIELDS)
    return state.creatures[row]


@inlined
def fetch_walker(state: State, row: int) -> None:
    prefetch(state.creatures, row, _IN_EVERY_TICK)


@inlined
def fetch_ground(state: State, row: int) -> None:
    me = state.creatures[row]
    prefetch(state.terrain[int(me.y)], int(me.x), 1)


@inlined
def fetch_distances(state: State, scratch: Scratch, row: int) -> None:
    """To each sort of place that can be visited."""
    me = state.creatures[row]
    for place in range(1, scratch.distances.shape[1]):
        prefetch(scratch.distances[me.gait, place, int(me.y)], int(me.x), 1)


@inlined
def fetch_target(state: State, row: int, is_creature: bool) -> None:
    if is_creature:
        prefetch(state.creatures, row, _FIRST_FIELDS)
    else:
        prefetch(state.things, row, _THING)


@inlined
def next_thinker(state: State, scratch: Scratch, thinker: int, stop: int) -> int:
    """Its row."""
    later = min(thinker + _THINKERS_AHEAD, stop - 1)
    row = scratch.thinkers[later]
    prefetch(state.creatures, row, _CREATURE)
    prefetch(state.genes, row, _NUMBER * state.genes.shape[1])
    prefetch(state.needs, row, 1)
    prefetch(state.felt, row, 1)
    prefetch(scratch.options, later, 2 * _OPTION)
    return int(scratch.thinkers[thinker])


@inlined
def next_chooser(state: State, scratch: Scratch, thinker: int, stop: int) -> int:
    later = scratch.thinkers[min(thinker + _THINKERS_AHEAD, stop - 1)]
    prefetch(state.considered, later, KEPT_OPTIONS * _KEPT_OPTION)
    prefetch(state.terms, later, KEPT_OPTIONS * _NUMBER * state.terms.shape[2])
    return next_thinker(state, scratch, thinker, stop)
