"""How far each guild's genes have moved."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from wildkin.scenario.schema import Scenario


class Change(NamedTuple):
    """A guild's mean, in the first and the last rows of history in which it had members."""

    gene: str
    guild: str
    first: float
    last: float
    share: float  # last less first, as a share of the gene's range


def gene_ranges(scenario: Scenario) -> dict[str, tuple[float, float]]:
    """Kinds may give one gene different ranges, and these span them all."""
    ranges: dict[str, tuple[float, float]] = {}
    for rules in scenario.biologies.values():
        for name, gene in rules.genes.items():
            low, high = ranges.get(name, gene.range)
            ranges[name] = min(low, gene.range[0]), max(high, gene.range[1])
    return ranges


def changes(
    history: pl.DataFrame, guilds: Iterable[str], ranges: dict[str, tuple[float, float]]
) -> list[Change]:
    """The largest first."""
    found = []
    for guild in guilds:
        for gene, (low, high) in ranges.items():
            if len(means := history[f"{guild}_gene_{gene}"].drop_nulls()):
                share = (means[-1] - means[0]) / (high - low) if high > low else 0
                found.append(Change(gene, guild, means[0], means[-1], share))
    return sorted(found, key=lambda change: -abs(change.share))
