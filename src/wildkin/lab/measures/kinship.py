"""Relatives share genes, so they are not independent evidence."""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import spsolve_triangular

from wildkin.engine.codes import NONE
from wildkin.lab.measures.descent import PARENTS, Descent
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario

_RENEWAL = (
    100  # births for each in which a gene is drawn afresh: about what the default mutation gives
)


def neutral_genes(births: pl.DataFrame, scenario: Scenario, count: int) -> Array:
    """Made-up genes from 0 to 2 that pass from parent to child at random, as [gene, birth]."""
    ids = births.select("id", *PARENTS).to_numpy()
    _, cells, rows = np.unique(ids, return_index=True, return_inverse=True)
    rows, parents = rows.reshape(ids.shape), np.full((len(cells), 2), NONE)
    parents[rows[:, 0]] = rows[:, 1:]
    descent = Descent(parents, births["kind"].gather(cells // ids.shape[1]), scenario)
    dice, shape = np.random.default_rng(0), (len(descent.owner), count)
    genes = dice.integers(2, size=shape, dtype=np.uint8)
    descent.drop(genes, dice, is_new=dice.integers(_RENEWAL, size=shape, dtype=np.uint8) == 0)
    first, last = descent.first[rows[:, 0]], (descent.first + descent.ploidy - 1)[rows[:, 0]]
    return np.ascontiguousarray((genes[first] + genes[last]).T)


class Kinship:
    """Who descends from whom among some births, which are in order of id.

    `mates` is each one's expected share of a gene from the parent that was not the suitor.
    """

    def __init__(self, births: pl.DataFrame, mates: Array) -> None:
        count, ids = len(births), births["id"].to_numpy()
        parents = births.select(PARENTS).to_numpy()
        children = np.indices(parents.shape)[0]
        shares, known = np.column_stack([1 - mates, mates]), np.isin(parents, ids)
        links = children[known], ids.searchsorted(parents[known])
        itself = sparse.eye_array(count, format="csr")
        # Takes from each creature's gene what its parents among these lead one to expect.
        self._departure = itself - sparse.csr_array((shares[known], links), (count, count))
        # Other parents have no genes on record, but still tie their young to one another.
        self._unknown = (shares * ~known).sum(axis=1)
        _, elders = np.unique(parents[~known], return_inverse=True)
        broods = sparse.csr_array(
            (np.ones(len(elders)), (children[~known], elders)), (count, len(elders))
        )
        self._siblings = (broods @ broods.T + itself).astype(bool)

    def error(self, weights: Array, gene: Array) -> float:
        """How far `weights @ gene` would scatter if a neutral gene were passed down afresh.

        The weights sum to 0. A gene is the sum of each ancestor's chance departure from its
        parents' mean. Those departures are uncorrelated, and each counts with the weights of all
        that inherit it, so their variances add.
        """
        return float(self.errors(self.carried(weights[:, None]), gene)[0])

    def carried(self, weights: Array) -> Array:
        """Add to each creature's weights its descendants', as far as they have its genes."""
        return np.asarray(spsolve_triangular(self._departure.T.tocsr(), weights, lower=False))

    def errors(self, carried: Array, gene: Array) -> Array:
        """The `error` of each column of weights, once they are `carried`."""
        departures = self._departure @ (gene - np.average(gene, weights=self._unknown))
        terms = carried * departures[:, None]
        shared, alone = (terms * (self._siblings @ terms)).sum(axis=0), (terms**2).sum(axis=0)
        return np.asarray(np.sqrt(np.maximum(shared, alone)))
