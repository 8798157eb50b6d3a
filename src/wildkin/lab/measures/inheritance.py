"""Heredity and selection, among those born in the world: only their genes are on record."""

import math
from collections.abc import Iterator

import numpy as np
import polars as pl

from wildkin.lab.measures.kinship import PARENTS, Kinship
from wildkin.lab.measures.source import GENES, Source, open_past
from wildkin.records.groups import Group, Row, for_each
from wildkin.runtime.tables import Array


def heritability(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """For each gene, the slope of the young on their parents' mean, with its standard error.

    It counts the young that were born from `since` until `until`, as both their parents were.
    """
    births = open_past(source).births(since, until)
    young = births.filter(pl.col(parent).is_in(births["id"].implode()) for parent in PARENTS)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        a, b = (births[births["id"].search_sorted(members[parent])] for parent in PARENTS)
        for gene, column in _genes(members):
            midparent = (a[column].cast(pl.Float64) + b[column]) / 2
            pairs = pl.DataFrame({"x": midparent, "y": members[column]}).drop_nulls()
            yield {"gene": gene, "young": len(pairs), **_regression(*pairs.to_numpy().T)}

    columns = {"gene": pl.String, "young": pl.Int64, "heritability": pl.Float64, "se": pl.Float64}
    return for_each(young, by, measure, columns)


def _regression(midparent: Array, young: Array) -> Row:
    """The error is White's (HC3), as the young of unlike parents scatter more widely.

    Kinship needs no allowance, as each child's departure from its parents is a draw of its own.
    """
    count = len(young)
    if count < 3 or not np.ptp(midparent):
        return {}
    x, y = midparent - midparent.mean(), young - young.mean()
    slope = x @ y / (x @ x)
    leverage = 1 / count + x**2 / (x @ x)
    if np.isclose(leverage, 1).any():  # one child alone sets the slope
        return {"heritability": slope}
    scatter = x**2 @ ((y - slope * x) / (1 - leverage)) ** 2
    return {"heritability": slope, "se": math.sqrt(scatter) / (x @ x)}


def selection(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """For each gene, the selection differential: its covariance with relative lifetime offspring.

    The cohort is those born from `since` until `until`. It ends sooner if one of them is still
    alive, since to count only the dead would favour the short-lived. The error is how far the
    differential of a neutral gene would scatter in the same pedigree.
    """
    past = open_past(source)
    born = past.births(since, until)
    parents = past.births(since).select(id=pl.concat_list(PARENTS)).explode("id")
    broods = parents.group_by("id").len("offspring")
    born = born.join(broods, on="id", how="left", maintain_order="left").with_columns(
        pl.col("offspring").fill_null(0),
        alive=pl.col("id").is_in(past.world.creatures()["id"].implode()),
    )
    end = past.world.time if until is None else min(until, past.world.time)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        closed = min([end, *members.filter("alive")["time"].head(1)])
        # Ancestors in other species or guilds also tie the members together.
        relatives = born.filter(
            pl.col("time") < closed, pl.col("kind").is_in(members["kind"].unique().implode())
        ).with_columns(member=pl.col("id").is_in(members["id"].implode()))
        kinships: dict[bytes, Kinship] = {}
        for gene, column in _genes(members):
            bearers = relatives.filter(pl.col(column).is_not_null())
            counted = {"gene": gene, "until": closed, "creatures": bearers["member"].sum()}
            cohort = bearers.filter("member")
            if len(cohort) < 2 or not cohort["offspring"].sum():
                yield counted
                continue
            key = bearers["id"].to_numpy().tobytes()  # most genes have the same bearers
            if key not in kinships:
                kinships[key] = Kinship(bearers, past.world.scenario)
            yield {**counted, **_differential(bearers, column, kinships[key])}

    figures = dict.fromkeys(("mean", "differential", "se", "intensity"), pl.Float64)
    columns = {"gene": pl.String, "until": pl.Float64, "creatures": pl.Int64, **figures}
    return for_each(born, by, measure, columns)


def _differential(relatives: pl.DataFrame, column: str, kinship: Kinship) -> Row:
    member, offspring = relatives["member"].to_numpy(), relatives["offspring"].to_numpy()
    gene = relatives[column].cast(pl.Float64).to_numpy()
    values = gene[member]
    weights = member * (offspring / offspring[member].mean() - 1) / len(values)
    differential = weights @ (gene - values.mean())
    return {
        "mean": values.mean(),
        "differential": differential,
        "se": kinship.error(weights, gene),
        "intensity": differential / values.std() if np.ptp(values) else None,
    }


def _genes(members: pl.DataFrame) -> Iterator[tuple[str, str]]:
    """The name and the column of each gene that any of them has."""
    for values in members.select(GENES):
        if values.count():
            yield values.name.removeprefix("gene_"), values.name
