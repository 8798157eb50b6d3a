"""How copies of a genome pass down a pedigree. Every walk along one is made here."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from wildkin.engine.codes import NONE
from wildkin.lab.measures.source import DIGITS, Past
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Biology, Scenario

PARENTS = ("parent_a", "parent_b")  # the suitor, and its mate


def mates_share(rules: Biology, *, of_loci: bool = False) -> float:
    """The chance that a copy of a plain gene, or of a locus, is not from the suitor."""
    return 0.5 if of_loci or rules.genetics.ploidy == 2 else rules.genetics.recombination / 2


def by_kind(scenario: Scenario, kinds: pl.Series, value: Callable[[Biology], float]) -> Array:
    values = {kind: value(rules) for kind, rules in scenario.biologies.items()}
    return np.array([values[kind] for kind in kinds.to_list()])


class Descent:
    """The copies of some creatures' genomes, each of which is a mosaic of two earlier ones.

    `parents` has two rows for each creature, or NONE for a founder. Births are in order.
    """

    def __init__(
        self, parents: Array, kinds: pl.Series, scenario: Scenario, *, of_loci: bool = False
    ) -> None:
        self.ploidy = by_kind(scenario, kinds, lambda it: it.genetics.ploidy).astype(int)
        self.first = self.ploidy.cumsum() - self.ploidy  # each creature's first copy
        self.owner = np.arange(len(parents)).repeat(self.ploidy)
        copies, firsts = np.arange(len(self.owner)), self.first[parents[self.owner]]
        of_one_parent = firsts[copies, copies - self.first[self.owner], None] + np.arange(2)
        self._sources = np.where(self.ploidy[self.owner, None] == 2, of_one_parent, firsts)
        shares = by_kind(scenario, kinds, lambda it: mates_share(it, of_loci=of_loci))
        self._chance_of_second = shares[self.owner]

        depths = [0] * len(parents)
        for child, (a, b) in enumerate(parents.tolist()):
            if NONE not in (a, b):
                depths[child] = 1 + max(depths[a], depths[b])
        depth = np.array(depths, int)[self.owner]
        # No copy of a wave descends from another of it, so a whole wave is one step of a walk.
        ends = np.bincount(depth).cumsum()[:-1]
        self.founders, *self._waves = np.split(depth.argsort(kind="stable"), ends)

    def toss(self, copies: Array, count: int, dice: np.random.Generator) -> Array:
        """Whether each of so many unlinked genes is from a copy's second source, by chance."""
        return dice.random((len(copies), count), np.float32) < self._chance_of_second[copies, None]

    def drop(self, genes: Array, dice: np.random.Generator, is_new: Array | None = None) -> None:
        """Pass the founders' genes, as [copy, gene], to all the rest, but where one `is_new`."""
        for wave in self._waves:
            one, other = genes[self._sources[wave].T]
            passed = np.where(self.toss(wave, genes.shape[1], dice), other, one)
            genes[wave] = passed if is_new is None else np.where(is_new[wave], genes[wave], passed)

    def trace(
        self, reached: Array, is_of_second: Callable[[Array], Array]
    ) -> Iterator[tuple[Array, Array, Array]]:
        """Follow the genes that are `reached`, as [copy, gene], back to the founders, marking them.

        It yields each wave's copies and genes, in order, and the copies that gave them.
        """
        for wave in reversed(self._waves):
            rows, genes = np.nonzero(reached[wave])
            givers = self._sources[wave[rows], is_of_second(wave)[rows, genes].astype(int)]
            reached[givers, genes] = True
            yield wave[rows], genes, givers


class Pedigree(NamedTuple):
    """Those that have lived since some time, in order of id. Any born before it are founders."""

    creatures: pl.DataFrame  # `Past.lives`, with any birth's `time` and parents, and `entered`
    parents: Array  # rows of `creatures`, or NONE
    scenario: Scenario

    @classmethod
    def of(cls, past: Past, kinds: Sequence[str], since: float) -> "Pedigree":
        scenario, births = past.world.scenario, past.births(since).select("id", "time", *PARENTS)
        # A birth is at the end of its tick, and so after that of any parent, however young.
        time = (pl.col("time") + scenario.time.tick).round(DIGITS)
        creatures = (
            past.lives(since)
            .join(births, "id", "left", maintain_order="left")
            # Ids are given in order, so a newcomer came between the births on each side of it.
            .with_columns(time, entered=time.forward_fill().fill_null(since))
            .filter(pl.col("kind").is_in(kinds))
        )
        ids, named = creatures["id"].to_numpy(), creatures[PARENTS].fill_null(NONE).to_numpy()
        return cls(
            creatures, np.where(np.isin(named, ids), ids.searchsorted(named), NONE), scenario
        )

    def descent(self, *, of_loci: bool = False) -> Descent:
        return Descent(self.parents, self.creatures["kind"], self.scenario, of_loci=of_loci)

    @property
    def is_living(self) -> Array:
        return self.creatures["cause"].is_null().to_numpy()

    def generation_time(self, mates_share: float = 0.5) -> float | None:
        """The mean seconds from a parent's birth to its child's, by each one's share of genes."""
        born, young = self.creatures["born"].to_numpy(), (self.parents != NONE).all(axis=1)
        gaps = (born[young, None] - born[self.parents[young]]) @ [1 - mates_share, mates_share]
        return float(gaps.mean()) if gaps.sum() > 0 else None
