"""Deaths: the carcass, the ledger and the record."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, EventType, Flow
from wildkin.engine.events import EventBuffer, emit, tally
from wildkin.engine.params import Model
from wildkin.engine.prefetch import fetch_dying
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.notes import list_noted
from wildkin.sim.compaction import GONE, compact, find_leftovers, find_survivors, retarget
from wildkin.sim.food.food import add_thing
from wildkin.sim.heredity.shuffling import bequeath

_AHEAD = 6  # deaths


@serial
def bury(model: Model, state: State, scratch: Scratch) -> None:
    rows = scratch.turns
    dead = rows[: list_noted(scratch.notes, state.counters[0].creatures, GONE, rows)]
    for place, row in enumerate(dead):
        fetch_dying(state, dead[min(place + _AHEAD, len(dead) - 1)])
        bury_row(model, state, scratch, row)


@inlined
def bury_row(model: Model, state: State, scratch: Scratch, row: int) -> None:
    counters, me = state.counters[0], state.creatures[row]
    counters.ledger.burned += me.burned
    killer, killer_species, actor = _killer_of(state, scratch, row)
    if me.cause == Cause.REMOVED:
        counters.ledger.exported += me.body + me.energy
    else:
        carcass = _leave_carcass(model, state, me)
        carcass.killer, carcass.killer_species = killer, killer_species
        carcass.killer_actor = actor
        counters.has_lures |= actor != NO_ACTOR
    _register(state, scratch.buffer, row, killer, killer_species, actor)


@inlined
def _was_killed(me: Creature) -> bool:
    return me.cause == Cause.HUNTED or me.cause == Cause.WOUNDS


@inlined
def _killer_of(state: State, scratch: Scratch, row: int) -> tuple[int, int, int]:
    """Return the id and the species of the creature that killed it, or the number of the actor."""
    killer = int(scratch.killers[row]) if _was_killed(state.creatures[row]) else NONE
    if killer < 0:
        return NONE, NONE, NONE - killer  # which undoes `actor_id`
    return int(state.creatures[killer].id), int(state.creatures[killer].species), NO_ACTOR


@inlined
def _leave_carcass(model: Model, state: State, me: Creature) -> Thing:
    carcass = add_thing(model, state, model.carcass, me.body + me.energy, me.x, me.y)
    carcass.creature, carcass.species = me.id, me.species
    if _was_killed(me):
        params = model.kinds[me.kind].body
        carcass.prey, carcass.fresh = me.kind, carcass.energy * params.kill_share
        carcass.stale_from = state.counters[0].tick + round(params.fresh_for / model.dt)
    return carcass


@inlined
def _register(
    state: State, buffer: EventBuffer, row: int, killer: int, killer_species: int, actor: int
) -> None:
    me, counters, counts = state.creatures[row], state.counters[0], buffer.counts[0]
    death = buffer.deaths[counts.deaths]
    death.tick, death.id, death.born = counters.tick, me.id, me.born
    death.generation = state.ancestry[row].generation
    death.x, death.y, death.kind, death.guild, death.cause = me.x, me.y, me.kind, me.guild, me.cause
    death.sex = me.sex
    counts.deaths += 1
    death.species, death.killer, death.killer_species = me.species, killer, killer_species
    tally(buffer, me, Flow.DEATH.value, me.cause, killer_species, 1.0)
    counters.deaths[me.guild, me.cause] += 1
    emit(state, buffer, EventType.DIED.value, me, NONE).actor = actor
    lineage = state.lineages[me.species]
    lineage.population -= 1
    if lineage.population == 0:
        lineage.extinct = counters.tick
        emit(state, buffer, EventType.EXTINCTION.value, me, me.species)


BURIAL = (find_survivors, bequeath, bury, find_leftovers, compact, retarget)
