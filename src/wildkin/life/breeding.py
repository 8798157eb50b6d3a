"""Births: what the parents pay, and what the child gets."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import absorb, key_of
from wildkin.core.rows import Array
from wildkin.genetics.parentage import record_parent
from wildkin.genetics.similarity import similarity
from wildkin.genetics.variation import inherit
from wildkin.life.body import derive_levels, express
from wildkin.life.newcomers import add_row
from wildkin.life.shuffling import shuffles, stranger
from wildkin.model.codes import NONE, Cause, Happening, Stream
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.news import News, announce
from wildkin.model.state import State


def give_birth(engine: Engine) -> None:
    scratch = engine.scratch
    _give_birth(engine.model, engine.state, scratch.news, scratch.couples[: engine.couples])


@kernel
def _give_birth(model: Model, state: State, news: News, couples: Array) -> None:
    tally = state.tally[0]
    for couple in range(len(couples)):
        a, b = couples[couple, 0], couples[couple, 1]
        if state.creatures[a].cause != Cause.ALIVE or state.creatures[b].cause != Cause.ALIVE:
            continue
        if tally.creatures >= model.population_limit:
            tally.refused_births += 1
            announce(state, news, Happening.REFUSED_BIRTH.value, state.creatures[a], NONE)
            continue
        row = _conceive(model, state, a, b)
        _provide(model, state, row, a, b)
        _register(state, news, row)


@inlined
def _conceive(model: Model, state: State, a: int, b: int) -> int:
    first, second = state.creatures[a], state.creatures[b]
    row = state.tally[0].creatures
    child = add_row(model, state, first.kind, first.x, first.y)
    child.parent_a, child.parent_b = first.id, second.id
    child.generation = 1 + (first.generation + second.generation) / 2
    key = key_of(model.seed, state.tally[0].tick, child.id, Stream.GENOME.value)
    genes, genome = state.genes, state.genes[row]
    one, other = a, b
    if shuffles(model, child.kind):
        one = stranger(state, a, row, 0, absorb(key, -2))
        other = stranger(state, b, row, 0, absorb(key, -3))
    inherit(model, child.kind, key, (genes[a], genes[b]), (genes[one], genes[other]), genome)
    record_parent(model, child.kind, genes[a], state.parents[row, 0])
    record_parent(model, child.kind, genes[b], state.parents[row, 1])
    express(model, child, genome)
    child.born += round(model.kinds[child.kind].breeding.incubation / model.dt)
    state.tally[0].last_hatching = max(state.tally[0].last_hatching, child.born)
    like_first = similarity(model, child.kind, genome, state.centres[first.species])
    like_second = similarity(model, child.kind, genome, state.centres[second.species])
    child.species = first.species if like_first >= like_second else second.species
    state.lineages[child.species].population += 1
    return row


@inlined
def _provide(model: Model, state: State, row: int, a: int, b: int) -> None:
    """The flat cost starts the child's body and the gifts fill its stores. Any excess is burned."""
    child = state.creatures[row]
    law = model.kinds[child.kind].breeding
    paid = given = 0.0
    for parent_row in (a, b):
        parent, genome = state.creatures[parent_row], state.genes[parent_row]
        cost = trait(law.cost, genome)
        if cost > parent.energy:
            cost = parent.energy
            if model.kinds[child.kind].body.starves:
                parent.cause = Cause.BREEDING
        parent.energy -= cost
        gift = parent.energy * trait(law.gift, genome)
        parent.energy -= gift
        paid += cost
        given += gift
        derive_levels(model, state, parent_row)
    ledger = state.tally[0].ledger
    child.body = min(paid, child.full_body)
    child.energy = min(given, child.capacity)
    ledger.burned += (paid - child.body) + (given - child.energy)
    if law.free:
        ledger.imported += (child.full_body - child.body) + (child.capacity - child.energy)
        child.body, child.energy = child.full_body, child.capacity
    for need in range(state.needs.shape[1]):
        state.needs[row, need] = 1.0
    derive_levels(model, state, row)


@inlined
def _register(state: State, news: News, row: int) -> None:
    child, counts = state.creatures[row], news.counts[0]
    birth = news.births[counts.births]
    birth.tick, birth.id, birth.generation = state.tally[0].tick, child.id, child.generation
    birth.parent_a, birth.parent_b = child.parent_a, child.parent_b
    birth.kind, birth.species, birth.guild = child.kind, child.species, child.guild
    for gene in range(state.genes.shape[1]):
        news.genomes[counts.births, gene] = state.genes[row, gene]
    counts.births += 1
    state.tally[0].births += 1
    announce(state, news, Happening.BORN.value, child, child.parent_a)


def hatch(engine: Engine) -> None:
    if engine.tally.last_hatching > engine.tally.tick:
        _hatch(engine.model, engine.state, engine.scratch.news)


@kernel
def _hatch(model: Model, state: State, news: News) -> None:
    """An egg is a creature that is yet to be born, so there is only the news to give."""
    tally = state.tally[0]
    for me in state.creatures[: tally.creatures]:
        if me.born == tally.tick + 1 and me.cause == Cause.ALIVE:
            announce(state, news, Happening.HATCHED.value, me, NONE)
