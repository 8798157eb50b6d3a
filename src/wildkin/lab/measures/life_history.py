"""When creatures breed and when they die."""

from collections.abc import Iterator

import polars as pl

from wildkin.lab.measures.inheritance import PARENTS
from wildkin.lab.measures.source import DIGITS, Past, Source, open_past
from wildkin.model.codes import Cause
from wildkin.records.groups import Group, Row, for_each, keys


def generation_time(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """The mean seconds from a parent's birth to its child's, over the births in a period."""

    def measure(young: pl.DataFrame) -> Iterator[Row]:
        gaps = pl.concat(young[parent] for parent in PARENTS)
        yield {"births": len(young), "generation_time": gaps.mean(), "sd": gaps.std()}

    columns = {"births": pl.Int64, "generation_time": pl.Float64, "sd": pl.Float64}
    return for_each(age_gaps(open_past(source), since, until), by, measure, columns)


def age_gaps(past: Past, since: float, until: float | None = None) -> pl.DataFrame:
    """The births, with each parent's id replaced by how much older it is than the child."""
    births, lives = past.births(since, until), past.lives(since)

    def born(column: str) -> pl.Series:
        return lives["born"].gather(lives["id"].search_sorted(births[column]))

    return births.with_columns((born("id") - born(parent)).alias(parent) for parent in PARENTS)


def survivorship(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """The share that outlive each age, by Kaplan and Meier's method, with Greenwood's error.

    The cohort is those born from `since` until `until`. The living and the removed count for as
    long as they were watched. Founders don't count, as they began at an age.
    """
    past, labels = open_past(source), keys(by)
    cohort = past.births(since, until).select("id", *labels)
    died = (pl.col("cause") != Cause.REMOVED.name.lower()).fill_null(False)
    # One that has just reached an age has yet to face the tick in which it might die at that age.
    watched = pl.col("age") - pl.when(died).then(0).otherwise(past.world.scenario.time.tick)
    fates = past.lives(since).select("id", died=died, age=watched.round(DIGITS))
    hatched = cohort.join(fates, on="id").filter(pl.col("age") >= 0)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        return _kaplan_meier(members).iter_rows(named=True)

    counts = dict.fromkeys(("at_risk", "deaths", "censored"), pl.Int64)
    columns = {"age": pl.Float64, **counts, "surviving": pl.Float64, "se": pl.Float64}
    return for_each(hatched, by, measure, columns)


def _kaplan_meier(members: pl.DataFrame) -> pl.DataFrame:
    at_risk, deaths = pl.col("at_risk"), pl.col("deaths")
    greenwood = (deaths / at_risk / (at_risk - deaths)).cum_sum()
    ages = pl.concat([pl.Series("age", [0.0]).head(len(members)), members["age"]]).unique()
    ends = members.group_by("age").agg(deaths=pl.sum("died"), censored=(~pl.col("died")).sum())
    return (
        ages.to_frame()
        .join(ends, on="age", how="left")
        .fill_null(0)
        .sort("age")
        .with_columns(at_risk=(deaths + pl.col("censored")).cum_sum(reverse=True))
        .with_columns(surviving=(1 - deaths / at_risk).cum_prod())
        .with_columns(se=(pl.col("surviving") * greenwood.sqrt()).fill_nan(None))
    )
