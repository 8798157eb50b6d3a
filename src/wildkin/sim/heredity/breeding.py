"""Births: what the parents pay, and what the child gets."""

from wildkin.engine.codes import NONE, Cause, EventType, Flow, Stream
from wildkin.engine.events import EventBuffer, emit, note_genotype, tally
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import fetch_parent
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, genes_of
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, absorb, key_of
from wildkin.sim.body.body import derive_levels, price_of_young
from wildkin.sim.body.expression import express
from wildkin.sim.compaction import note_fate
from wildkin.sim.heredity import keys
from wildkin.sim.heredity.genotypes import develop, is_viable
from wildkin.sim.heredity.meiosis import fertilise
from wildkin.sim.heredity.newcomers import add_row
from wildkin.sim.heredity.parentage import record_parent
from wildkin.sim.heredity.sexes import draw_sex
from wildkin.sim.heredity.shuffling import shuffles, stranger
from wildkin.sim.heredity.similarity import similarity

_AHEAD = 2  # couples


@serial
def give_birth(model: Model, state: State, scratch: Scratch) -> None:
    buffer, couples = scratch.buffer, scratch.couples[: scratch.counts[0].couples]
    counters, scratch.counts[0].newborn = state.counters[0], 0
    for couple in range(len(couples)):
        for parent in couples[min(couple + _AHEAD, len(couples) - 1)]:
            fetch_parent(state, parent)
        a, b = couples[couple, 0], couples[couple, 1]
        if state.creatures[a].cause != Cause.ALIVE or state.creatures[b].cause != Cause.ALIVE:
            continue
        if counters.creatures >= model.population_limit:
            counters.refused_births += 1
            emit(state, buffer, EventType.REFUSED_BIRTH.value, state.creatures[a], NONE)
            continue
        row, key = counters.creatures, _key_of_next(model, state)
        _conceive(model, state, scratch, key, a, b)
        _provide(model, state, row, a, b)
        for parent in (a, b):  # it may have died of the cost
            note_fate(scratch, parent, state.creatures[parent])
        if not is_viable(model, state, row, key):
            _lose(state, state.creatures[row])
            continue
        _bear(model, state, row, a, b)
        _register(state, buffer, row, state.creatures[a], state.creatures[b])
        scratch.counts[0].newborn += 1


@inlined
def _key_of_next(model: Model, state: State) -> Key:
    """A young that was lost leaves its id to the next, which must not have its fate as well."""
    counters = state.counters[0]
    key = key_of(model.seed, counters.tick, counters.next_id, Stream.GENOME.value)
    return absorb(key, keys.LOSSES + counters.inviable_young) if counters.inviable_young else key


@inlined
def _conceive(model: Model, state: State, scratch: Scratch, key: Key, a: int, b: int) -> None:
    first, second = state.creatures[a], state.creatures[b]
    row = state.counters[0].creatures
    child = add_row(model, state, scratch, first.kind, first.x, first.y)
    ancestry = state.ancestry[row]
    ancestry.parent_a, ancestry.parent_b = first.id, second.id
    ancestry.generation = 1 + (state.ancestry[a].generation + state.ancestry[b].generation) / 2
    one, other = a, b
    if shuffles(model, child.kind):
        one = stranger(state, a, row, 0, absorb(key, keys.FIRST_STRANGER))
        other = stranger(state, b, row, 0, absorb(key, keys.SECOND_STRANGER))
    fertilise(model, state, row, key, (a, b), (one, other))
    draw_sex(model, state, row, a, key)
    develop(model, state, row, key)
    express(model, state, row)
    child.born += round(model.kinds[child.kind].breeding.incubation / model.dt)


@inlined
def _lose(state: State, child: Creature) -> None:
    """Take back the last row. What its parents put into it is burned."""
    counters = state.counters[0]
    counters.ledger.burned += child.body + child.energy
    counters.creatures -= 1
    counters.next_id -= 1
    counters.inviable_young += 1


@inlined
def _bear(model: Model, state: State, row: int, a: int, b: int) -> None:
    """The child joins the nearer of its parents' species."""
    child, first, second = state.creatures[row], state.creatures[a], state.creatures[b]
    genes, genome = genes_of(state).genotypic, genes_of(state).genotypic[row]
    record_parent(model, child.kind, genes[a], state.parents[row, 0])
    record_parent(model, child.kind, genes[b], state.parents[row, 1])
    state.counters[0].last_hatching = max(state.counters[0].last_hatching, child.born)
    like_first = similarity(model, child.kind, genome, state.centres[first.species])
    like_second = similarity(model, child.kind, genome, state.centres[second.species])
    child.species = first.species if like_first >= like_second else second.species
    state.lineages[child.species].population += 1


@inlined
def _provide(model: Model, state: State, row: int, a: int, b: int) -> None:
    """The flat cost starts the child's body and the gifts fill its stores. Any excess is burned."""
    child = state.creatures[row]
    params = model.kinds[child.kind].breeding
    paid = given = 0.0
    for parent_row in (a, a if params.sires else b):
        parent, genome = state.creatures[parent_row], state.genes[parent_row]
        cost = price_of_young(model, parent, genome)
        if cost > parent.energy:
            cost = parent.energy
            if model.kinds[child.kind].body.starves:
                parent.cause = Cause.BREEDING
        parent.energy -= cost
        gift = parent.energy * trait(params.gift, genome)
        parent.energy -= gift
        paid += cost
        given += gift
        derive_levels(model, state, parent_row)
    ledger = state.counters[0].ledger
    child.body = min(paid, child.full_body)
    child.energy = min(given, child.capacity)
    ledger.burned += (paid - child.body) + (given - child.energy)
    if params.free:
        ledger.imported += (child.full_body - child.body) + (child.capacity - child.energy)
        child.body, child.energy = child.full_body, child.capacity
    for need in range(state.needs.shape[1]):
        state.needs[row, need] = 1.0
    derive_levels(model, state, row)


@inlined
def _register(
    state: State, buffer: EventBuffer, row: int, suitor: Creature, partner: Creature
) -> None:
    child, ancestry, counts = state.creatures[row], state.ancestry[row], buffer.counts[0]
    birth = buffer.births[counts.births]
    birth.tick, birth.id, birth.generation = state.counters[0].tick, child.id, ancestry.generation
    birth.parent_a, birth.parent_b = ancestry.parent_a, ancestry.parent_b
    birth.kind, birth.species, birth.guild = child.kind, child.species, child.guild
    birth.candidates, birth.sex = suitor.candidates, child.sex
    other = partner.species if suitor.species == child.species else suitor.species
    tally(buffer, child, Flow.BIRTH.value, NONE, NONE if other == child.species else other, 1.0)
    for gene in range(state.genes.shape[1]):
        buffer.birth_genes[counts.births, gene] = state.genes[row, gene]
    counts.births += 1
    note_genotype(state, buffer, row)
    state.counters[0].births += 1
    emit(state, buffer, EventType.BORN.value, child, ancestry.parent_a)


@serial
def hatch(model: Model, state: State, scratch: Scratch) -> None:
    """An egg is a creature that is yet to be born, so there is only the news to give."""
    counters = state.counters[0]
    if counters.last_hatching <= counters.tick:
        return
    for me in state.creatures[: counters.creatures]:
        if me.born == counters.tick + 1 and me.cause == Cause.ALIVE:
            emit(state, scratch.buffer, EventType.HATCHED.value, me, NONE)
