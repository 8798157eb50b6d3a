"""The list of a world's logs, and the buffers in which their rows wait to be filed."""

from typing import NamedTuple

import numpy as np

from wildkin.engine.codes import FIRST_NEED_CAUSE, GUILDS
from wildkin.engine.events import (
    BATCH,
    MAX_EVENTS,
    MAX_FLOWS,
    SAMPLE_BATCH,
    Birth,
    Counts,
    Death,
    Event,
    EventBuffer,
)
from wildkin.engine.layout import layouts
from wildkin.engine.names import Names
from wildkin.engine.samples import (
    MEASURES,
    FlowSample,
    GenomeSet,
    GenotypeSet,
    HeadCount,
    SpeciesSample,
)
from wildkin.engine.state import FlowTotal, State
from wildkin.runtime.tables import Array, default_rows, table, zeros
from wildkin.scenario.schema import Scenario


class LogLayout(NamedTuple):
    name: str  # it is also the field of `EventBuffer.counts` that has the rows in use
    tables: tuple[str, ...]  # of EventBuffer, each with a row for each entry; the first has `tick`
    limit: str  # its setting in [limits]
    # One tick adds at most `most` entries for each creature, genotype, species or flow, or in all.
    per: str
    most: int = 1
    is_sampled: bool = False

    def rows(self, creatures: int, state: State) -> int:
        """The most that can be waiting, in a world of so many creatures."""
        species = min(creatures, len(state.lineages))
        number = {"creature": creatures, "species": species, "flow": len(state.flows), "tick": 1}
        parts = state.alleles, state.copies, state.genotypic
        number["genotype"] = creatures * any(all(it.shape[1:]) for it in parts)
        return self.most * number[self.per] + (SAMPLE_BATCH if self.per == "tick" else BATCH)


LOGS = (
    LogLayout(
        "history",
        ("history", "moments", "tolls", "sex_counts", "allele_counts"),
        "history",
        "tick",
        is_sampled=True,
    ),
    LogLayout("census", ("census",), "census", "species", is_sampled=True),
    LogLayout("births", ("births", "birth_genes"), "births_and_deaths", "creature"),
    LogLayout("deaths", ("deaths",), "births_and_deaths", "creature"),
    LogLayout("events", ("events",), "events", "creature", MAX_EVENTS),
    LogLayout("genomes", ("genomes", "given_genes"), "births_and_deaths", "creature"),
    LogLayout("species", ("species", "species_genes"), "census", "species", is_sampled=True),
    LogLayout("flows", ("flows",), "census", "flow", is_sampled=True),
    LogLayout(
        "genotypes",
        ("genotypes", "genotype_alleles", "genotype_copies", "genotype_values"),
        "births_and_deaths",
        "genotype",
    ),
)


def blank_rows(sample: type, scenario: Scenario, names: Names) -> dict[str, Array]:
    """Return one row of defaults for each of the logs' tables. `sample` is a row of history."""
    genes = np.zeros((1, len(names.genes)), np.float32)
    alleles, copies = (layouts(State)[it] for it in ("alleles", "copies"))
    return {
        "history": default_rows(sample, 1),
        "moments": np.zeros((1, 2, GUILDS, len(MEASURES) + len(names.genes)), np.float32),
        "tolls": np.zeros((1, GUILDS, FIRST_NEED_CAUSE + len(names.causes)), np.uint32),
        "sex_counts": np.zeros((1, 2, len(names.kinds) * scenario.has_sexes), np.int32),
        "allele_counts": np.zeros((1, 2, len(names.kinds) * scenario.allele_count), np.int32),
        "census": default_rows(HeadCount, 1),
        "births": default_rows(Birth, 1),
        "birth_genes": genes,
        "deaths": default_rows(Death, 1),
        "events": default_rows(Event, 1),
        "genomes": default_rows(GenomeSet, 1),
        "given_genes": genes,
        "species": default_rows(SpeciesSample, 1),
        "species_genes": genes,
        "flows": default_rows(FlowSample, 1),
        "genotypes": default_rows(GenotypeSet, 1),
        "genotype_alleles": alleles.blank(1, *alleles.shape(scenario, names)),
        "genotype_copies": copies.blank(1, *copies.shape(scenario, names)),
        "genotype_values": genes if scenario.has_genotypes else genes[:, :0].copy(),
    }


def new_event_buffer(state: State, blanks: dict[str, Array]) -> EventBuffer:
    creatures, genes = state.genes.shape
    tables = {
        name: zeros((log.rows(creatures, state), *blanks[name].shape[1:]), blanks[name].dtype)
        for log in LOGS
        for name in log.tables
    }
    # No kernel writes the columns of a feature that is off.
    tables["history"] = blanks["history"].repeat(len(tables["history"]))
    return EventBuffer(
        counts=table(Counts, 1),
        tallies=table(FlowTotal, MAX_FLOWS * creatures),
        powers=np.zeros((3, GUILDS, len(MEASURES) + genes)),
        places=np.zeros(len(state.lineages), np.int32),
        gene_sums=np.zeros((min(creatures, len(state.lineages)), genes)),
        **tables,  # type: ignore[arg-type]
    )
