"""What has happened lately, waiting to be filed in the logs."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.samples import (
    CoreSample,
    FlowSample,
    GenomeSet,
    GenotypeSet,
    HeadCount,
    SpeciesSample,
)
from wildkin.engine.state import Creature, FlowTotal, State, genes_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Float32, Int8, Int16, Int32, Int64, Table, column

# In one tick a creature can at most hatch, call, act, breed, die, and end or begin a species.
# One that attacks neither hatches nor breeds, but may cause two hits and a counter-attack.
MAX_EVENTS = 7
MAX_FLOWS = 2  # it can eat or have young, and die
BATCH = 2048  # rows of a buffer that may wait to be filed, beside the most that one tick can add
SAMPLE_BATCH = 32  # likewise, of history, whose rows are wide
_LONGEST_BATCH = 2**15


class Event:
    tick: Int64
    id: Int64
    other: Int64  # an id, a species or a Call, as `what` has it
    x: Float32
    y: Float32
    what: Int8
    actor: Int16  # a number


class Birth:
    tick: Int64
    id: Int64
    parent_a: Int64
    parent_b: Int64
    species: Int32
    generation: Float32
    kind: Int8
    guild: Int8
    candidates: Int8 = column(default=NONE)  # the mates that the suitor weighed
    sex: Int8 = column(default=NONE)


class Death:
    tick: Int64
    id: Int64
    born: Int64
    species: Int32
    generation: Float32
    x: Float32
    y: Float32
    kind: Int8
    guild: Int8
    cause: Int8
    killer: Int64 = column(default=NONE)
    killer_species: Int32 = column(default=NONE)
    sex: Int8 = column(default=NONE)


class Counts:
    """The rows in use: of each log's tables, in the order of `logs.LOGS`, and of the tallies."""

    history: Int64
    census: Int64
    births: Int64
    deaths: Int64
    events: Int64
    genomes: Int64
    species: Int64
    flows: Int64
    genotypes: Int64
    tallies: Int64


class EventBuffer(Bundle):
    """engine/logs.py says which of its tables make up each log."""

    counts: Table[Counts]  # one row
    history: Table[CoreSample]  # with the features' columns
    moments: Array  # [sample, mean or deviation, guild, measure or gene]
    tolls: Array  # [sample, guild, cause]: deaths so far, which wrap round: use differences
    sex_counts: Array  # [sample, sex, kind], in a world that has sexes
    allele_counts: Array  # [sample, copies or heterozygotes, kind and then allele]
    census: Table[HeadCount]
    births: Table[Birth]
    birth_genes: Array
    deaths: Table[Death]
    events: Table[Event]
    genomes: Table[GenomeSet]
    given_genes: Array
    species: Table[SpeciesSample]
    species_genes: Array  # means
    flows: Table[FlowSample]
    genotypes: Table[GenotypeSet]
    genotype_alleles: Array  # with the next two, as the state has them
    genotype_copies: Array
    genotype_values: Array
    tallies: Table[FlowTotal]  # amounts to be added to the state's flows, at the end of the tick
    # For taking a sample. The sums are zero between samples.
    powers: Array  # [power, guild, measure or gene]
    places: Array  # [species]: among the living
    gene_sums: Array  # [place, gene]


@inlined
def longer_batch(creatures: int) -> int:
    """The most rows that may wait beside BATCH, which a large world would fill in every tick."""
    return min(creatures // 2, _LONGEST_BATCH)


@inlined
def is_due_for_filing(buffer: EventBuffer, longer: int) -> bool:
    """The logs of creatures have room for a batch that is `longer` than usual."""
    counts = buffer.counts[0]
    of_creatures = max(counts.events, counts.births, counts.deaths, counts.genomes)
    of_creatures = max(of_creatures, counts.genotypes)
    of_species = max(counts.census, counts.species, counts.flows)
    return max(of_creatures - longer, of_species) > BATCH or counts.history > SAMPLE_BATCH


@inlined
def note_genome(state: State, buffer: EventBuffer, row: int) -> None:
    """Log the genome of a creature that did not inherit it. Only serial stages may."""
    counts, me = buffer.counts[0], state.creatures[row]
    entry = buffer.genomes[counts.genomes]
    entry.tick, entry.id, entry.kind = state.counters[0].tick, me.id, me.kind
    for gene in range(state.genes.shape[1]):
        buffer.given_genes[counts.genomes, gene] = state.genes[row, gene]
    counts.genomes += 1


@inlined
def note_genotype(state: State, buffer: EventBuffer, row: int) -> None:
    """Log the genotype of a new creature, in a world that has them. Only serial stages may."""
    if not buffer.genotype_values.shape[1] + buffer.genotype_alleles.shape[2]:
        return
    place, me, ancestry = buffer.counts[0].genotypes, state.creatures[row], state.ancestry[row]
    entry = buffer.genotypes[place]
    entry.tick, entry.id, entry.kind = state.counters[0].tick, me.id, me.kind
    entry.parent_a, entry.parent_b, entry.sex = ancestry.parent_a, ancestry.parent_b, me.sex
    for copy in range(state.alleles.shape[1]):
        for locus in range(state.alleles.shape[2]):
            buffer.genotype_alleles[place, copy, locus] = state.alleles[row, copy, locus]
    for gene in range(state.genes.shape[1]):
        buffer.genotype_values[place, gene] = genes_of(state).genotypic[row, gene]
        for copy in range(state.copies.shape[1]):
            buffer.genotype_copies[place, copy, gene] = state.copies[row, copy, gene]
    buffer.counts[0].genotypes += 1


@inlined
def emit(state: State, buffer: EventBuffer, what: int, me: Creature, other: int) -> Event:
    """Add an event. Only serial stages may."""
    counts = buffer.counts[0]
    event = buffer.events[counts.events]
    counts.events += 1
    event.tick, event.what, event.id, event.other = state.counters[0].tick, what, me.id, other
    event.x, event.y, event.actor = me.x, me.y, NO_ACTOR
    return event


@inlined
def known_actor(state: State, number: int, tick: int) -> int:
    """An actor's number as of a tick, or NO_ACTOR if another has had that number since."""
    return NO_ACTOR if number == NO_ACTOR or tick < state.actors[number - 1].since else number


@inlined
def tally(
    buffer: EventBuffer, me: Creature, flow: int, subject: int, other: int, amount: float
) -> None:
    """Add to a total of the creature's species. Only serial stages may."""
    counts = buffer.counts[0]
    entry = buffer.tallies[counts.tallies]
    counts.tallies += 1
    entry.species, entry.flow, entry.subject, entry.other = me.species, flow, subject, other
    entry.amount = amount
