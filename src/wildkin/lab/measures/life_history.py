"""When creatures breed and when they die."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wildkin.engine.codes import Cause
from wildkin.lab.measures.descent import PARENTS
from wildkin.lab.measures.kinship import neutral_genes
from wildkin.lab.measures.source import DIGITS, Past, Source, open_past
from wildkin.records.groups import Group, Row, for_each, keys
from wildkin.runtime.tables import Array

_PERIODS = 8  # each is long, so that one period's luck says little of the next's
_NEUTRAL_GENES = 256


def generation_time(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """The mean seconds from a parent's birth to its child's, over the births in a period."""

    def measure(young: pl.DataFrame) -> Iterator[Row]:
        gaps = pl.concat(young[parent] for parent in PARENTS)
        yield {"births": len(young), "generation_time": gaps.mean(), "sd": gaps.std()}

    columns = {"births": pl.Int64, "generation_time": pl.Float64, "sd": pl.Float64}
    return for_each(_age_gaps(open_past(source), since, until), by, measure, columns)


def _age_gaps(past: Past, since: float, until: float | None) -> pl.DataFrame:
    """The births, with each parent's id replaced by how much older it is than the child."""
    births, lives = past.births(since, until), past.lives(since)

    def born(column: str) -> pl.Series:
        return lives["born"].gather(lives["id"].search_sorted(births[column]))

    return births.with_columns((born("id") - born(parent)).alias(parent) for parent in PARENTS)


def survivorship(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """The share that outlive each age, by Kaplan and Meier's method, with its standard error.

    The cohort is those born from `since` until `until`. The living and the removed count for as
    long as they were watched. Founders don't count, as they began at an age.
    """
    past, labels = open_past(source), keys(by)
    births = past.births(since, until)
    cohort = births.select("id", *labels).with_row_index()
    genes = neutral_genes(births, past.world.scenario, _NEUTRAL_GENES)
    died = (pl.col("cause") != Cause.REMOVED.name.lower()).fill_null(False)
    # One that has just reached an age has yet to face the tick in which it might die at that age.
    watched = pl.col("age") - pl.when(died).then(0).otherwise(past.world.scenario.time.tick)
    fates = past.lives(since).select("id", died=died, age=watched.round(DIGITS))
    hatched = cohort.join(fates, on="id", maintain_order="left").filter(pl.col("age") >= 0)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        curve = _kaplan_meier(members)
        errors = _errors(curve, members, genes[:, members["index"].to_numpy()])
        return curve.with_columns(se=pl.Series(errors).fill_nan(None)).iter_rows(named=True)

    counts = dict.fromkeys(("at_risk", "deaths", "censored"), pl.Int64)
    columns = {"age": pl.Float64, **counts, "surviving": pl.Float64, "se": pl.Float64}
    return for_each(hatched, by, measure, columns)


def _kaplan_meier(members: pl.DataFrame) -> pl.DataFrame:
    at_risk, deaths = pl.col("at_risk"), pl.col("deaths")
    ages = pl.concat([pl.Series("age", [0.0]).head(len(members)), members["age"]]).unique()
    ends = members.group_by("age").agg(deaths=pl.sum("died"), censored=(~pl.col("died")).sum())
    return (
        ages.to_frame()
        .join(ends, on="age", how="left")
        .fill_null(0)
        .sort("age")
        .with_columns(at_risk=(deaths + pl.col("censored")).cum_sum(reverse=True))
        .with_columns(surviving=(1 - deaths / at_risk).cum_prod())
    )


def _errors(curve: pl.DataFrame, members: pl.DataFrame, genes: Array) -> Array:
    """Greenwood's error, widened as far as contemporaries and relatives have shared their fates.

    The members are in order of birth, and `genes` are neutral ones, as [gene, member].
    """
    count, ends = len(members), curve["age"].search_sorted(members["age"]).to_numpy()
    if count < 2:
        return np.full(len(curve), np.nan)
    died = members["died"].to_numpy()
    at_risk, deaths = curve.select("at_risk", "deaths").cast(pl.Float64).to_numpy().T
    survivors = np.where(at_risk > deaths, at_risk - deaths, np.nan)

    def influence(weights: Array) -> Array:
        """How the log of the curve falls as these weights are added to the members' own."""
        exposed = np.bincount(ends, weights, len(curve))[::-1].cumsum()[::-1]
        excess = np.bincount(ends, weights * died, len(curve)) - exposed * deaths / at_risk
        return np.cumsum(excess / survivors)

    greenwood = np.cumsum(deaths / at_risk / survivors)
    periods = min(_PERIODS, count)
    period = np.arange(count) * periods // count
    by_period = sum(influence(period == it) ** 2 for it in range(periods)) * periods / (periods - 1)
    spread = sum(gene.var() for gene in genes)
    by_kin = sum(influence(gene) ** 2 for gene in genes) / spread if spread else greenwood
    # Each of the two holds Greenwood's variance, and adds what it finds to be shared.
    variance = np.maximum(greenwood, by_period + by_kin - greenwood)
    return np.asarray(curve["surviving"].to_numpy() * np.sqrt(variance))
