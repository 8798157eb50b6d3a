"""Measures of grazers. Tables are like that of World.creatures(), with the column `island`."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl

from wildkin.lab.measures.genomes import Genes, places, similarity
from wildkin.runtime.tables import Array

MIN_SHARE = 0.1  # of all grazers, for a species to count
MIN_PROGRESS = 0.5  # of the way from the founders to the habitat


def centre(creatures: pl.DataFrame, columns: Sequence[str]) -> Array:
    """The mean of each column; NaN if there are no creatures."""
    return np.asarray(creatures.select(columns).mean().to_numpy()[0], float)


def distance(a: pl.DataFrame, b: pl.DataFrame, genes: Genes) -> float:
    """1 less the similarity of two groups' mean genomes: what species.threshold is set against."""
    ours, theirs = (places(group.select("^gene_.*$").mean(), genes)[0] for group in (a, b))
    return float(1 - similarity(ours, theirs, genes))


def share_fertile(a: pl.DataFrame, b: pl.DataFrame, genes: Genes, least: float) -> float | None:
    """The share of pairs, one from each group, whose similarity is at least `least`."""
    if a.is_empty() or b.is_empty():
        return None
    return float(np.mean(similarity(places(a, genes)[:, None], places(b, genes), genes) >= least))


def home(members: pl.DataFrame) -> int:
    """The island on which most of them live."""
    return int(np.bincount(members["island"]).argmax())


def each_holds_a_share(grazers: pl.DataFrame) -> bool:
    sizes = [len(members) for members in grazers.partition_by("species")]
    return len(sizes) > 1 and min(sizes) >= MIN_SHARE * len(grazers)


def each_suits_its_home(
    grazers: pl.DataFrame, founders: pl.DataFrame, columns: Sequence[str], ideals: Sequence[Array]
) -> bool:
    """Whether both islands have a species, and all have come to match their own island's ideal."""
    species = grazers.partition_by("species")

    def suits(members: pl.DataFrame) -> bool:
        now, island = centre(members, columns), home(members)
        gap, other_gap = (np.abs(now - ideals[each]).sum() for each in (island, 1 - island))
        first_gap = np.abs(centre(founders, columns) - ideals[island]).sum()
        return bool(gap < other_gap and gap <= (1 - MIN_PROGRESS) * first_gap)

    return len(set(map(home, species))) == len(ideals) and all(map(suits, species))


def still_distinct(
    before: pl.DataFrame, after: pl.DataFrame, genes: Genes, threshold: float
) -> bool:
    """A name lasts until half the threshold, so this asks for the whole of it, and for numbers."""
    species = [after.filter(species=each) for each in before["species"].unique()]
    return (
        len(species) > 1
        and all(len(members) >= max(1, MIN_SHARE * len(after)) for members in species)
        and all(distance(a, b, genes) > threshold for a, b in combinations(species, 2))
    )


def share_abroad(grazers: pl.DataFrame) -> float | None:
    """The share that are off their species' island."""
    species = grazers.partition_by("species")
    abroad = sum((members["island"] != home(members)).sum() for members in species)
    return float(abroad / len(grazers)) if species else None


def share_of_hybrids(births: pl.DataFrame, elders: pl.DataFrame) -> float | None:
    """The share of births with parents of two species. A parent is an elder or among the births."""
    if births.is_empty():
        return None
    species = dict(elders["id", "species"].rows() + births["id", "species"].rows())
    couples = births["parent_a", "parent_b"].rows()
    return sum(species[a] != species[b] for a, b in couples) / len(births)
