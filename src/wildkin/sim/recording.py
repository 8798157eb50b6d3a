"""The end of a tick: adding up what flowed, counting the tick, and taking samples for the logs."""

import math

import numpy as np

from wildkin.engine.codes import GUILDS, Cause, Flow
from wildkin.engine.events import EventBuffer
from wildkin.engine.params import Model
from wildkin.engine.prefetch import WHOLE, next_creature
from wildkin.engine.samples import MEASURES, CoreSample
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import FlowTotal, State, genes_of
from wildkin.engine.system import parallel, serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.body.body import is_egg
from wildkin.sim.heredity.frequencies import count_alleles
from wildkin.sim.heredity.sexes import expresses

_FIRST_GENE = len(MEASURES)


@serial
def add_up(model: Model, state: State, scratch: Scratch) -> None:
    """Add the tallies to the species' totals. It is rare that one needs a new row."""
    counters, counts, totals = state.counters[0], scratch.buffer.counts[0], state.flows
    for entry in scratch.buffer.tallies[: counts.tallies]:
        key, low, high = _key(entry), 0, counters.flows
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if _key(totals[middle]) < key else (low, middle)
        if low < counters.flows and _key(totals[low]) == key:
            totals[low].amount += entry.amount
        else:
            for row in range(counters.flows, low, -1):
                totals[row] = totals[row - 1]
            totals[low] = entry
            counters.flows += 1
    counts.tallies = 0


@inlined
def _key(row: FlowTotal) -> tuple[int, int]:
    return int((np.int64(row.species) * 256 + row.flow) * 256 + row.subject), row.other


@serial
def count_tick(model: Model, state: State, scratch: Scratch) -> None:
    counters = state.counters[0]
    counters.tick += 1
    scratch.counts[0].is_sampling = counters.tick % model.sample_ticks == 0


@inlined
def _sampling_jobs(model: Model, state: State, scratch: Scratch) -> int:
    return 2 * scratch.counts[0].is_sampling


@parallel(_sampling_jobs)
def sample(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """One job goes by species, and the other by guild and kind."""
    buffer = scratch.buffer
    counts = buffer.counts[0]
    row = buffer.history[counts.history]
    if start == 0:
        first = counts.species
        _take_census(state, buffer)
        _add_flows(state, buffer, first)
        _average_genes(model, state, buffer, first)
        row.species = counts.species - first
    if stop == 2:
        _copy_counters(state, buffer, row)
        _take_moments(model, state, buffer, row)
        count_alleles(model, state, buffer.allele_counts[counts.history])


@serial
def count_sample(model: Model, state: State, scratch: Scratch) -> None:
    """Each feature that has a History then fills in its columns of the new row."""
    scratch.buffer.counts[0].history += scratch.counts[0].is_sampling


@inlined
def _take_census(state: State, buffer: EventBuffer) -> None:
    """Begin the rows of each living species. `places` says where each comes among them."""
    counters, counts, living = state.counters[0], buffer.counts[0], 0
    for species in range(counters.lineages):
        population = state.lineages[species].population
        if population:
            head, own = (
                buffer.census[counts.census + living],
                buffer.species[counts.species + living],
            )
            head.tick, head.species, head.population = counters.tick, species, population
            own.tick, own.species, own.population = counters.tick, species, population
            own.births = own.deaths = own.old_deaths = 0
            own.intake = 0.0
            buffer.places[species] = living
            living += 1
    counts.census += living
    counts.species += living


@inlined
def _add_flows(state: State, buffer: EventBuffer, first: int) -> None:
    """Copy each total of a living species, and sum them by species."""
    counters, counts = state.counters[0], buffer.counts[0]
    for total in state.flows[: counters.flows]:
        if state.lineages[total.species].population:
            copy, own = (
                buffer.flows[counts.flows],
                buffer.species[first + buffer.places[total.species]],
            )
            counts.flows += 1
            copy.tick, copy.species, copy.flow = counters.tick, total.species, total.flow
            copy.subject, copy.other, copy.amount = total.subject, total.other, total.amount
            if total.flow == Flow.BIRTH:
                own.births += int(total.amount)
            elif total.flow == Flow.DEATH:
                own.deaths += int(total.amount)
                own.old_deaths += int(total.amount) * (total.subject == Cause.OLD_AGE)
            else:
                own.intake += total.amount


@inlined
def _average_genes(model: Model, state: State, buffer: EventBuffer, first: int) -> None:
    """Eggs are counted. A gene that the kind lacks is NaN. The other sex's counts as carried."""
    sums, genes = buffer.gene_sums, state.genes.shape[1]
    for row in range(state.counters[0].creatures):
        me = next_creature(state, row, WHOLE)
        place, carried = buffer.places[me.species], genes_of(state).genotypic[row]
        for gene in range(genes):
            is_shown = not state.genotypic.shape[1] or expresses(model, me, gene)
            sums[place, gene] += state.genes[row, gene] if is_shown else carried[gene]
    for place in range(buffer.counts[0].species - first):
        lineage = state.lineages[buffer.species[first + place].species]
        for gene in range(genes):
            mean = sums[place, gene] / lineage.population
            is_present = model.genes[lineage.kind, gene].present
            buffer.species_genes[first + place, gene] = mean if is_present else math.nan
            sums[place, gene] = 0.0


@inlined
def _copy_counters(state: State, buffer: EventBuffer, row: CoreSample) -> None:
    counters, tolls = state.counters[0], buffer.tolls[buffer.counts[0].history]
    row.tick, row.births, row.deaths, row.eggs = counters.tick, counters.births, 0, 0
    row.refused_births, row.inviable_young = counters.refused_births, counters.inviable_young
    for guild in range(GUILDS):
        row.counts[guild] = 0
        for diet in range(counters.intake.shape[1]):
            row.intake[guild, diet] = counters.intake[guild, diet]
        for cause in range(tolls.shape[1]):
            row.deaths += counters.deaths[guild, cause]
            tolls[guild, cause] = counters.deaths[guild, cause] & 0xFFFFFFFF


@inlined
def _take_moments(model: Model, state: State, buffer: EventBuffer, sample: CoreSample) -> None:
    """Count each guild, and find its means and deviations. Eggs are left out of those."""
    counters, powers = state.counters[0], buffer.powers
    for row in range(counters.creatures):
        me = next_creature(state, row, WHOLE)
        sample.counts[me.guild] += 1
        if is_egg(state, me):
            sample.eggs += 1
            continue
        generation = np.float64(state.ancestry[row].generation)
        for place, value in enumerate(
            (generation, (counters.tick - me.born) * model.dt, me.energy)
        ):
            _add_powers(powers, me.guild, place, value)
        for gene in range(state.genes.shape[1]):
            if model.genes[me.kind, gene].present and expresses(model, me, gene):
                _add_powers(
                    powers, me.guild, _FIRST_GENE + gene, np.float64(state.genes[row, gene])
                )
    moments = buffer.moments[buffer.counts[0].history]
    for guild in range(GUILDS):
        for place in range(powers.shape[2]):
            count, mean, deviation = powers[0, guild, place], math.nan, math.nan
            if count:
                mean = powers[1, guild, place] / count
                deviation = math.sqrt(max(0.0, powers[2, guild, place] / count - mean * mean))
            moments[0, guild, place], moments[1, guild, place] = mean, deviation
            powers[0, guild, place] = powers[1, guild, place] = powers[2, guild, place] = 0.0


@inlined
def _add_powers(powers: Array, guild: int, place: int, value: float) -> None:
    powers[0, guild, place] += 1
    powers[1, guild, place] += value
    powers[2, guild, place] += value * value
