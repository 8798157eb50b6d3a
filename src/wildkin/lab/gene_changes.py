"""How far each guild's genes have moved."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl


class Change(NamedTuple):
    """A guild's mean, in the first and the last rows of history in which it had members."""

    gene: str
    guild: str
    first: float
    last: float
    share: float  # last less first, as a share of the gene's range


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
