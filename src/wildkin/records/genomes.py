"""The log of genomes that were not inherited: those of founders, the released and the edited.

With the log of births, it gives any creature's genes at any time. NaN is a gene that a row
says nothing of.
"""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.samples import GenomeSet
from wildkin.runtime.tables import Array, table


def take_genomes(engine: Engine, rows: Array) -> tuple[Array, Array]:
    """The log's columns for these rows of creatures, as they are now."""
    entries: Array = table(GenomeSet, len(rows))
    entries["tick"] = engine.counters.tick
    for field in ("id", "kind"):
        entries[field] = engine.state.creatures[field][rows]
    return entries, engine.state.genes[rows]


def changed_rows(before: Array, after: Array) -> Array:
    """Of two matrices of genes. The later may have more columns, which count as changed."""
    if before.shape != after.shape:
        return np.arange(len(after))
    return np.flatnonzero((before != after).any(axis=1))
