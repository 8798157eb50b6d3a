"""The pedigree, and the ancestry of neutral genes drawn through it, in tskit's formats."""

import math
from numbers import Integral, Real
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wildkin.lab.measures.kinship import PARENTS, mates_shares
from wildkin.lab.measures.life_history import age_gaps
from wildkin.lab.measures.source import Past, Source, open_past
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.optional_deps import require

if TYPE_CHECKING:
    from tskit import TableCollection, TreeSequence
MAX_GENES = 10_000


def pedigree(
    source: Source, *, kind: str | None = None, since: float = 0, sequence_length: float = 1
) -> "TableCollection":
    """An individual for each creature, and a population for each kind. The living are the samples.

    Those from before `since` have no parents. Time is in mean generation times before the present.
    msprime takes each individual to be diploid. For genes like the world's own, see `genealogy`.
    """
    return pedigree_tables(open_past(source), kind, since, sequence_length, ploidy=2)


def pedigree_tables(
    past: Past, kind: str | None, since: float, sequence_length: float, ploidy: int
) -> "TableCollection":
    """The individuals are in order of id, and each has `ploidy` nodes."""
    tskit = require("tskit", "pedigree")
    world, kinds = past.world, list(past.world.scenario.kinds)
    if kind is not None and kind not in kinds:
        raise WildkinError(f"This world has no kind {kind!r}. {suggest(str(kind), kinds)}")
    if not isinstance(sequence_length, Real) or not 0 < float(sequence_length) < math.inf:
        raise WildkinError(f"sequence_length must be a number above 0, not {sequence_length!r}.")
    kinds = kinds if kind is None else [kind]
    wanted = pl.col("kind").is_in(kinds)
    births = past.births(since).select("id", "time", *PARENTS)
    everyone = past.lives(since).filter(wanted).join(births, "id", "left", maintain_order="left")

    # A birth is at the end of its tick, and so after that of any parent, however young.
    began = pl.coalesce(pl.col("time") + world.scenario.time.tick, "born")
    ago = everyone.select((world.time - began).clip(0)).to_series()
    gaps = age_gaps(past, since).filter(wanted).select(PARENTS).to_numpy()
    generation = float(gaps.mean()) if gaps.size and gaps.mean() > 0 else 1.0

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
    row_of = (pl.col(p).replace_strict(everyone["id"], rows, default=tskit.NULL) for p in PARENTS)
    about = everyone.select(pl.struct("id", "kind", "species").struct.json_encode()).to_series()
    metadata, metadata_offset = tskit.pack_strings(about.to_list())
    tables.individuals.set_columns(
        flags=np.zeros(len(rows), np.uint32),
        parents=everyone.select(row_of).to_numpy().astype(np.int32).ravel(),
        parents_offset=len(PARENTS) * np.arange(len(rows) + 1, dtype=np.uint64),
        metadata=metadata,
        metadata_offset=metadata_offset,
    )
    tables.individuals.metadata_schema = as_json
    nodes = {
        "flags": np.where(everyone["cause"].is_null(), tskit.NODE_IS_SAMPLE, 0).astype(np.uint32),
        "time": ago.to_numpy() / generation,
        "population": everyone["kind"]
        .cast(pl.Enum(kinds))
        .to_physical()
        .to_numpy()
        .astype(np.int32),
        "individual": rows,
    }
    tables.nodes.set_columns(**{name: column.repeat(ploidy) for name, column in nodes.items()})
    tables.build_index()
    return tables


def genealogy(
    source: Source, *, kind: str | None = None, since: float = 0, genes: int = 100, seed: int = 0
) -> "TreeSequence":
    """The ancestry of the living at some unlinked neutral genes, each one unit of the sequence.

    A creature has one copy of each, from either parent, as it has of the world's own genes.
    """
    if not (isinstance(genes, Integral) and 1 <= genes <= MAX_GENES):
        raise WildkinError(f"genes must be a whole number from 1 to {MAX_GENES:,}, not {genes!r}.")
    if not (isinstance(seed, Integral) and seed >= 0):
        raise WildkinError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    tskit, past = require("tskit", "pedigree"), open_past(source)
    # msprime can't do this itself, as it follows only diploids through a pedigree.
    tables = pedigree_tables(past, kind, since, genes, ploidy=1)
    parents = tables.individuals.parents.reshape(-1, 2)
    kinds = pl.Series([population.metadata["name"] for population in tables.populations])
    mates = mates_shares(past.world.scenario, kinds)[tables.nodes.population]
    dice = np.random.default_rng(seed)
    # Only the copies that reach the living are followed, from the youngest creature back.
    reaches = np.repeat(tables.nodes.flags[:, None] == tskit.NODE_IS_SAMPLE, genes, axis=1)
    for child in np.flatnonzero(parents[:, 0] != tskit.NULL)[::-1]:
        places = np.flatnonzero(reaches[child])
        givers = parents[child, (dice.random(len(places)) < mates[child]).astype(int)]
        reaches[givers, places] = True
        tables.edges.append_columns(places, places + 1, givers, np.full_like(givers, child))
    tables.sort()
    tables.simplify(keep_input_roots=True, filter_populations=False, record_provenance=False)
    return tables.tree_sequence()
