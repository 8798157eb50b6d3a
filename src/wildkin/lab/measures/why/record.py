"""What the logs hold of one species: how it began, and its latest lives.

A game keeps its older rows on disk, so only a bounded number are read.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from wildkin.engine.codes import NONE, Cause
from wildkin.lab.measures import genomes
from wildkin.lab.measures.descent import PARENTS
from wildkin.records.log import rows_from
from wildkin.records.species_history import mean_genes
from wildkin.runtime.tables import Array
from wildkin.simulation import Simulation

MAX_BIRTHS = 30_000  # of the whole world, that are looked through
MAX_COHORT = 5000


class Origin(NamedTuple):
    """The first sample of history that has a species."""

    tick: int
    species: Array  # all that were alive
    means: Array  # [species, gene]


class Ancestor(NamedTuple):
    species: int
    tick: int
    means: Array  # of its genes then


class Cohort(NamedTuple):
    """Creatures in order of birth. Ages are in ticks since a birth or laying."""

    births: Array  # their rows of the log
    genomes: Array  # [member, gene]
    ages: Array  # at death, or now
    causes: Array  # ALIVE for the living
    killers: Array  # a species, or NONE
    parents: Array  # [birth, suitor or mate]: a member, or NONE, for each birth since the first
    young_ticks: Array  # of those births


def origin_of(simulation: Simulation, species: int) -> Origin:
    """If the species has yet to be sampled, it is the present."""
    engine, log = simulation.engine, simulation.journal.species
    appeared = engine.lineages["appeared"][species]
    pieces = log.pieces(lambda span: span.last_tick >= appeared) if log.backlog else [log.columns]
    for rows, means in pieces:
        if len(ticks := rows["tick"][rows["species"] == species]):
            sample = rows["tick"] == ticks[0]
            return Origin(int(ticks[0]), rows["species"][sample], means[sample])
    living = np.flatnonzero(engine.lineages["population"])
    present = np.union1d(living, [species])  # it may have died out between two samples
    return Origin(simulation.tick, present, mean_genes(engine, present))


def ancestor_of(simulation: Simulation, species: int, origin: Origin) -> Ancestor:
    """Its parent just before they split or, if that is not on record, itself at its origin."""
    log, own = simulation.journal.species, simulation.engine.lineages[species]
    pieces = log.pieces(lambda span: span.first_tick <= own.appeared, backwards=True)
    for rows, means in chain(pieces, [log.columns]) if own.parent != NONE else ():
        earlier = (rows["species"] == own.parent) & (rows["tick"] <= own.appeared)
        if earlier.any():
            return Ancestor(int(own.parent), int(rows["tick"][earlier][-1]), means[earlier][-1])
    return Ancestor(species, origin.tick, origin.means[origin.species == species][0])


def is_meddled_with(simulation: Simulation, species: int) -> bool:
    """Whether any of its kind has been added or edited since it appeared."""
    own, log = simulation.engine.lineages[species], simulation.journal.logs["genomes"]
    return bool(len(log.latest(1, own.appeared + 1, lambda rows: rows["kind"] == own.kind)))


def cohort_of(simulation: Simulation, species: int, origin: Origin) -> Cohort:
    """The latest to be born into a species, or into its cluster before that had a name."""
    births, inherited, deaths = _latest(simulation)
    is_member = births["species"] == species
    is_member[_forebears(simulation, species, origin, births, inherited)] = True
    members = np.flatnonzero(is_member)[-MAX_COHORT:]
    cohort, young = births[members], births[members.min(initial=len(births)) :]

    ends = np.full(len(cohort), simulation.tick)
    causes, killers = np.full(len(cohort), Cause.ALIVE), np.full(len(cohort), NONE)
    deaths = deaths[np.isin(deaths["id"], cohort["id"])]
    dead = cohort["id"].searchsorted(deaths["id"])
    ends[dead], causes[dead] = deaths["tick"], deaths["cause"]
    killers[dead] = deaths["killer_species"]

    ids = np.column_stack([young[parent] for parent in PARENTS])
    parents = np.where(np.isin(ids, cohort["id"]), cohort["id"].searchsorted(ids), NONE)
    ages = ends - cohort["tick"]
    return Cohort(cohort, inherited[members], ages, causes, killers, parents, young["tick"])


def _latest(simulation: Simulation) -> tuple[Array, Array, Array]:
    """The births, their genomes and the deaths, of a last stretch that both logs have whole."""
    births, deaths = (simulation.journal.logs[name] for name in ("births", "deaths"))
    ticks = births.latest(MAX_BIRTHS, 0, lambda rows: np.ones(len(rows), bool))["tick"]
    start = int(ticks.min(initial=simulation.tick))
    born, (dead,) = births.since(start), deaths.since(start)
    logs = [births, deaths]
    if simulation.scenario.has_genotypic_values:
        # What is passed on is what evolves, and the errors take all of a gene to be passed on.
        logs.append(simulation.journal.logs["genotypes"])
        entries, *_, values = logs[-1].since(start)
        is_logged = np.isin(born[0]["id"], entries["id"])
        born = [born[0][is_logged], values[np.isin(entries["id"], born[0]["id"])]]
    # Only now that they have been read is it known whether any chunk is lost.
    rows, inherited = rows_from(max(log.whole_from() for log in logs), born)
    return rows, inherited, dead


def _forebears(
    simulation: Simulation, species: int, origin: Origin, births: Array, inherited: Array
) -> Array:
    """The parent species' earlier births that were more like this species than any other."""
    engine = simulation.engine
    lineages, own = engine.lineages, engine.lineages[species]
    earlier = np.flatnonzero((births["species"] == own.parent) & (births["tick"] <= own.appeared))
    genes = simulation.scenario.biologies[engine.names.kinds[own.kind]].genes
    if not len(earlier) or not genes:
        return earlier[:0]
    columns = [engine.names.genes.index(name) for name in genes]
    scale = genomes.weights(genes) / [np.ptp(gene.range) or 1 for gene in genes.values()]
    kin = lineages["kind"][origin.species] == own.kind
    them, centres = (
        np.nan_to_num(it[:, columns] * scale) for it in (inherited[earlier], origin.means[kin])
    )
    nearest = cdist(them, centres, "cityblock").argmin(axis=1)
    return np.asarray(earlier[origin.species[kin][nearest] == species])
