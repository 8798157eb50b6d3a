"""The compiled step: many ticks in one call, with no Python in them."""

from wildkin.engine.codes import FIRST_NEED_CAUSE
from wildkin.engine.events import MAX_FLOWS, is_due_for_filing, longer_batch
from wildkin.engine.layout import Owner
from wildkin.engine.names import MAX_CAUSES
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import EVERY_ROW
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.linking import call
from wildkin.runtime.tables import Array

ADDED_TO: tuple[Owner, ...] = ("creatures", "things", "lineages", "flows")  # by a tick


@kernel
def step(model: Model, state: State, scratch: Scratch, systems: Array, ticks: int) -> int:
    """Run up to so many ticks, and return how many. `systems` has their kernels' addresses.

    The caller makes room for the first. It stops once a table might be too short for another.
    """
    for done in range(ticks):
        if done and must_stop(model, state, scratch):
            return done
        for address in systems:
            call(address, (model, state, scratch, 0, EVERY_ROW))
    return ticks


@inlined
def must_stop(model: Model, state: State, scratch: Scratch) -> bool:
    """Whether a table might be too short for another tick, or the logs are due for filing."""
    counters = state.counters[0]
    born, dropped, species, flows = most_added(
        model, counters.creatures, counters.spawners, counters.lineages
    )
    spare = len(state.creatures) - counters.creatures - born
    has_room = (
        spare >= 0
        and counters.things + dropped <= len(state.things)
        and counters.lineages + species <= len(state.lineages)
        and counters.flows + flows <= len(state.flows)
    )
    # Each spare row of creatures has spare rows in the buffers, which lengthen the batch.
    longer = min(longer_batch(counters.creatures), spare)
    return not has_room or is_due_for_filing(scratch.buffer, longer)


@inlined
def most_added(
    model: Model, creatures: int, spawners: int, lineages: int
) -> tuple[int, int, int, int]:
    """The most rows that one tick can add to each of ADDED_TO."""
    return most_added_with(model, creatures, spawners, lineages, creatures // 2)


@inlined
def most_added_with(
    model: Model, creatures: int, spawners: int, lineages: int, couples: int
) -> tuple[int, int, int, int]:
    """Likewise, if no more than so many couples mate in it."""
    born = couples * model.largest_litter + model.feature_creatures
    dropped = creatures + born + spawners * model.most_drops + model.feature_things
    # One for each look at a species, and two for newcomers, which may be admitted and set apart.
    species = min(creatures, lineages // model.species_ticks + 1) + 2
    # A total is of a species, with another or none: a food from each source, a birth or a death.
    subjects = 3 * (len(model.things) + 1) + 1 + FIRST_NEED_CAUSE + MAX_CAUSES
    pairs = (lineages + species) * (lineages + species + 1)
    return born, dropped, species, min(MAX_FLOWS * (creatures + born), pairs * subjects)
