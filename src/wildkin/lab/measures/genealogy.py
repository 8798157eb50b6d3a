"""The ancestry of neutral genes, drawn through the world's matings, as a tskit tree sequence."""

from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wildkin.lab.measures.kinship import mates_shares
from wildkin.lab.measures.pedigree import pedigree_tables
from wildkin.lab.measures.source import Source, open_past
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.optional_deps import require

if TYPE_CHECKING:
    from tskit import TreeSequence

MAX_GENES = 10_000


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
