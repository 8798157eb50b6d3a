"""The pedigree, and the ancestry of neutral genes drawn through it, in tskit's formats."""

import math
from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wildkin.lab.measures.descent import PARENTS, Descent, Pedigree
from wildkin.lab.measures.sample import NAME
from wildkin.lab.measures.source import Source, open_past, require_kind, require_whole
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.optional_deps import require
from wildkin.runtime.tables import Array
from wildkin.world import World

if TYPE_CHECKING:
    from tskit import TableCollection, TreeSequence
MAX_GENES = 10_000


def pedigree(
    source: Source, *, kind: str | None = None, since: float = 0, sequence_length: float = 1
) -> "TableCollection":
    """An individual for each creature, and a population for each kind. The living are the samples.

    Those from before `since` have no parents. Time is in mean generation times before the present.
    msprime takes each individual to be diploid. For a haploid kind's genes, see `genealogy`.
    """
    past = open_past(source)
    kinds = require_kind(past.world, kind)
    if not isinstance(sequence_length, Real) or not 0 < float(sequence_length) < math.inf:
        raise WildkinError(f"sequence_length must be a number above 0, not {sequence_length!r}.")
    family = Pedigree.of(past, kinds, since)
    tables = pedigree_tables(past.world, kinds, family, family.is_living, 2, sequence_length)
    tables.build_index()
    return tables


def genealogy(
    source: Source, *, kind: str | None = None, since: float = 0, genes: int = 100, seed: int = 0
) -> "TreeSequence":
    """The ancestry of the living at some unlinked neutral genes, each one unit of the sequence.

    They are passed on at random, by the same rules as the world's own plain genes.
    """
    require_whole("genes", genes, 1, MAX_GENES)
    require_whole("seed", seed, 0)
    past, dice = open_past(source), np.random.default_rng(seed)
    family = Pedigree.of(past, kinds := require_kind(past.world, kind), since)
    descent = family.descent()
    # msprime can't do this itself, as it follows only diploids through a pedigree.
    tables = pedigree_tables(past.world, kinds, family, family.is_living, descent.ploidy, genes)
    reached = family.is_living[descent.owner, None].repeat(genes, axis=1)
    add_edges(tables, descent, reached, lambda it: descent.toss(it, genes, dice), np.arange(genes))
    tables.sort()
    return simplified(tables)


def pedigree_tables(
    world: World,
    kinds: list[str],
    family: Pedigree,
    is_sample: Array,
    ploidy: Array | int,
    sequence_length: float,
) -> "TableCollection":
    """The individuals are in order of id, and each has `ploidy` nodes."""
    tskit, everyone = require("tskit", "pedigree"), family.creatures
    ago = everyone.select((world.time - pl.coalesce("time", "born")).clip(0)).to_series()
    generation = family.generation_time() or 1.0

    tables: TableCollection = tskit.TableCollection(sequence_length)
    tables.time_units = "generations"
    as_json = tskit.MetadataSchema.permissive_json()
    tables.metadata_schema = tables.populations.metadata_schema = as_json
    tables.metadata = {
        "scenario": world.scenario.name,
        "seed": world.seed,
        "time": world.time,
        "generation_time": generation,
    }
    for name in kinds:
        tables.populations.add_row({"name": name, "description": ""})

    rows = np.arange(len(everyone), dtype=np.int32)
    about = pl.struct("id", NAME, "kind", "species", "sex", *PARENTS).struct.json_encode()
    metadata, metadata_offset = tskit.pack_strings(everyone.select(about).to_series().to_list())
    tables.individuals.set_columns(
        flags=np.zeros(len(rows), np.uint32),
        parents=family.parents.astype(np.int32).ravel(),
        parents_offset=len(PARENTS) * np.arange(len(rows) + 1, dtype=np.uint64),
        metadata=metadata,
        metadata_offset=metadata_offset,
    )
    tables.individuals.metadata_schema = as_json
    populations = everyone["kind"].cast(pl.Enum(kinds)).to_physical()
    nodes = {
        "flags": np.where(is_sample, tskit.NODE_IS_SAMPLE, 0).astype(np.uint32),
        "time": ago.to_numpy() / generation,
        "population": populations.to_numpy().astype(np.int32),
        "individual": rows,
    }
    tables.nodes.set_columns(**{name: column.repeat(ploidy) for name, column in nodes.items()})
    return tables


def add_edges(
    tables: "TableCollection",
    descent: Descent,
    reached: Array,
    is_of_second: Callable[[Array], Array],
    lefts: Array,
) -> None:
    """Add an edge for each run of genes that `descent.trace` finds. Genes begin at `lefts`."""
    bounds = np.append(lefts, tables.sequence_length).astype(float)
    for copies, genes, givers in descent.trace(reached, is_of_second):
        is_break = np.ones(len(genes) + 1, bool)
        is_break[1:-1] = (np.diff(copies) != 0) | (np.diff(givers) != 0) | (np.diff(genes) != 1)
        firsts, lasts = is_break[:-1], is_break[1:]
        tables.edges.append_columns(
            left=bounds[genes[firsts]],
            right=bounds[genes[lasts] + 1],
            parent=givers[firsts].astype(np.int32),
            child=copies[firsts].astype(np.int32),
        )


def simplified(tables: "TableCollection") -> "TreeSequence":
    """The founders are kept, so that msprime can carry on from them."""
    tables.simplify(
        keep_input_roots=True, filter_populations=False, filter_sites=False, record_provenance=False
    )
    return tables.tree_sequence()
