"""How genes pass down a pedigree. Relatives share genes, so they are not independent evidence."""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import spsolve_triangular

from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario

PARENTS = ("parent_a", "parent_b")  # the suitor, and its mate
_RENEWAL = 0.01  # of a gene's variance at each birth: about what the default mutation gives


def mates_shares(scenario: Scenario, kinds: pl.Series) -> Array:
    """For a child of each of these kinds, the chance that a gene is not the suitor's."""
    shares = {kind: it.genetics.recombination / 2 for kind, it in scenario.biologies.items()}
    return np.array([shares[kind] for kind in kinds.to_list()])


def neutral_genes(births: pl.DataFrame, scenario: Scenario, count: int) -> Array:
    """Made-up genes of 0 or 1 that pass from parent to child at random, as [gene, birth]."""
    dice, mates = np.random.default_rng(0), mates_shares(scenario, births["kind"])
    everyone, rows = np.unique(births.select("id", *PARENTS).to_numpy(), return_inverse=True)
    child, suitor, mate = rows.reshape(-1, 3).T
    genes = np.empty((count, len(births)), bool)
    for gene in genes:
        origin = np.arange(len(everyone))
        parent = np.where(dice.random(len(child)) < mates, mate, suitor)
        origin[child] = np.where(dice.random(len(child)) < _RENEWAL, child, parent)
        while (origin != (earlier := origin[origin])).any():
            origin = earlier
        gene[:] = (dice.random(len(everyone)) < 0.5)[origin[child]]
    return genes


class Kinship:
    """Who descends from whom among some births, which are in order of id."""

    def __init__(self, births: pl.DataFrame, scenario: Scenario) -> None:
        count, ids = len(births), births["id"].to_numpy()
        parents = births.select(PARENTS).to_numpy()
        children = np.indices(parents.shape)[0]
        mates = mates_shares(scenario, births["kind"])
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
