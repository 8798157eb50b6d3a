"""Going through creatures, with the rows of those a little further on already on their way."""

from wildkin.engine.codes import THREATS
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, KeptOption, State, Thing
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch, prefetch_to_write
from wildkin.runtime.grid import fetch_cells
from wildkin.runtime.tables import LINE, dtype_of

_CREATURES_AHEAD = 20
_THINKERS_AHEAD = 12  # each takes far longer
_KEPT_OPTION = dtype_of(KeptOption).itemsize  # bytes
_THING = dtype_of(Thing).itemsize
_THINGS_AHEAD = 64
_OPTIONS_AHEAD = 32
_POINTS_AHEAD = 160
# Into the last line of a creature that the index, moving and metabolising each read.
INDEXED, MOVED, METABOLISED = 1, LINE + 1, 3 * LINE + 1
WHOLE = 4 * LINE + 1


@inlined
def next_creature(state: State, row: int, size: int) -> Creature:
    prefetch(state.creatures, row + _CREATURES_AHEAD, size)
    return state.creatures[row]


@inlined
def creature_at(state: State, row: int) -> Creature:
    """For a loop so short that it must ask much further ahead, and reads only the first fields."""
    prefetch(state.creatures, row + 4 * _CREATURES_AHEAD, INDEXED)
    return state.creatures[row]


@inlined
def fetch_for_marking(state: State, scratch: Scratch, row: int) -> None:
    """A later row, and its point in the index, which the thread that sorts has read."""
    prefetch_to_write(state.creatures, row + 4 * _CREATURES_AHEAD, INDEXED)
    prefetch_to_write(scratch.creature_grid.unsorted, row + _POINTS_AHEAD, 1)


@inlined
def next_thing(state: State, row: int) -> Thing:
    prefetch_to_write(state.things, row + _THINGS_AHEAD, 1)
    return state.things[row]


@inlined
def fetch_walker(state: State, row: int) -> None:
    prefetch_to_write(state.creatures, row, MOVED)


@inlined
def fetch_finisher(state: State, scratch: Scratch, row: int, sooner: int) -> None:
    """What settling a bout reads. The food of `sooner` is known, as its row has come."""
    prefetch_to_write(state.creatures, row, WHOLE)
    prefetch(state.digestion, row, LINE)
    prefetch_to_write(state.needs, row, 1)
    prefetch_to_write(state.things, state.creatures[sooner].target, _THING)
    prefetch_to_write(scratch.thing_notes, state.creatures[sooner].target, 1)


@inlined
def fetch_parent(state: State, row: int) -> None:
    prefetch_to_write(state.creatures, row, WHOLE)
    prefetch(state.ancestry, row, 1)
    fetch_motives(state, row)


@inlined
def fetch_dying(state: State, row: int) -> None:
    prefetch(state.creatures, row, WHOLE)
    prefetch(state.ancestry, row, 1)


@inlined
def fetch_for_metabolising(state: State, row: int) -> None:
    prefetch_to_write(state.creatures, row, METABOLISED)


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
        prefetch(state.creatures, row, INDEXED)
    else:
        prefetch(state.things, row, _THING)


@inlined
def thinker_at(scratch: Scratch, place: int, stop: int) -> tuple[int, int, int]:
    """Go through the thinkers by plan. Return one, its row, and a later one's row, to fetch."""
    thinker, later = scratch.grouped[place], scratch.grouped[min(place + _THINKERS_AHEAD, stop - 1)]
    return int(thinker), int(scratch.thinkers[thinker]), int(scratch.thinkers[later])


@inlined
def fetch_for_sensing(state: State, scratch: Scratch, row: int, place: int, stop: int) -> None:
    """A later thinker's row, and the surroundings of a sooner one, whose row has come."""
    prefetch(state.creatures, row, WHOLE)
    fetch_motives(state, row)
    prefetch(state.felt, row, 1)
    prefetch(state.digestion, row, 1)
    sooner = scratch.thinkers[scratch.grouped[min(place + _THINKERS_AHEAD // 2, stop - 1)]]
    fetch_ground(state, sooner)
    fetch_distances(state, scratch, sooner)
    me = state.creatures[sooner]
    prefetch(state.things, max(0, me.target), LINE)  # harmless if the row is a creature's
    fetch_cells(scratch.creature_grid, THREATS, me.x, me.y)


@inlined
def fetch_for_scoring(state: State, row: int) -> None:
    prefetch(state.creatures, row, INDEXED)
    prefetch(state.creatures[row].spare, 0, 1)  # the last line, for `decided_need`
    prefetch(state.genes, row, LINE)
    prefetch(state.felt, row, 1)


@inlined
def fetch_motives(state: State, row: int) -> None:
    prefetch(state.genes, row, LINE)
    prefetch(state.needs, row, 1)


@inlined
def fetch_for_choosing(state: State, scratch: Scratch, row: int, slot: int) -> None:
    """A later thinker's row, and options further on than `slot`, as those lie in order."""
    prefetch(scratch.options, slot + _OPTIONS_AHEAD, LINE + 1)
    prefetch(scratch.terms, slot + _OPTIONS_AHEAD, 1)
    prefetch_to_write(state.creatures, row, WHOLE)
    prefetch(state.felt, row, 1)
    prefetch_to_write(state.considered, row, 2 * _KEPT_OPTION)
    prefetch_to_write(state.terms, row, LINE)


@inlined
def fetch_for_steering(state: State, row: int) -> None:
    prefetch(state.creatures, row, WHOLE)
    prefetch(state.genes, row, LINE)
