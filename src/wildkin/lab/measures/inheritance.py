"""Heredity and selection, among those born in the world: only their genes are on record."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from wildkin.lab.measures.descent import PARENTS, by_kind, mates_share
from wildkin.lab.measures.kinship import Kinship
from wildkin.lab.measures.source import GENES, Source, open_past
from wildkin.records.groups import Group, Row, for_each
from wildkin.scenario.schema import Biology, Scenario


def heritability(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """For each gene, the slope of the young on their parents' mean, with its standard error.

    It counts the young that were born from `since` until `until`, as both their parents were.
    For a gene of one sex, it is twice the slope of that sex's young on that parent. Where a value
    is not all that is passed on, the young are compared only with their contemporaries.
    """
    past = open_past(source)
    scenario = past.world.scenario
    births = _expressed(past.births(since, until), scenario)
    young = births.filter(pl.col(parent).is_in(births["id"].implode()) for parent in PARENTS)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        a, b = (births[births["id"].search_sorted(members[parent])] for parent in PARENTS)
        generation = (members["time"] - (a["time"] + b["time"]) / 2).to_numpy().sum()
        generation /= max(1, len(members))
        # Parents and young both follow a moving mean, which would pass for heredity.
        contemporaries = (pl.col("time") - pl.min("time")) // (generation / 2 or math.inf)
        for name, column in _genes(members):
            of_a, of_b = a[column].cast(pl.Float64), b[column].cast(pl.Float64)
            midparent, are_kin_alike = (of_a + of_b) / 2, False
            for kind in members["kind"].unique():
                rules = scenario.biologies[kind]
                gene, share = rules.genes.get(name), _share(rules, name)
                are_kin_alike |= bool(gene and (gene.loci or gene.has_environment or gene.sex))
                if gene and gene.sex:
                    alone = of_b * share if gene.sex == "male" else of_a * (1 - share)
                    midparent = alone.zip_with(members["kind"] == kind, midparent)
            period = contemporaries if are_kin_alike else pl.lit(0)
            pairs = members.select(*PARENTS, x=midparent, y=column, period=period).drop_nulls()
            yield {"gene": name, "young": len(pairs), **_regression(pairs, are_kin_alike)}

    columns = {"gene": pl.String, "young": pl.Int64, "heritability": pl.Float64, "se": pl.Float64}
    return for_each(young, by, measure, columns)


def _regression(pairs: pl.DataFrame, are_kin_alike: bool) -> Row:
    """The error is White's (HC3), as the young of unlike parents scatter more widely.

    With a plain gene, each child's departure from its parents is a draw of its own. Where a
    parent's value is not all that it passes on, its young depart alike, and are counted together.
    """
    pairs = pairs.filter(pl.len().over("period") > 1)
    if len(pairs) < 3 or not pairs.select((pl.col("x").n_unique().over("period") > 1).any()).item():
        return {}
    values = pl.col("x", "y").cast(pl.Float64)
    centred = pairs.select(values - values.mean().over("period"), pl.len().over("period"))
    x, y, count = centred.to_numpy().T
    slope = x @ y / (x @ x)
    leverage = 1 / count + x**2 / (x @ x)
    if np.isclose(leverage, 1).any():  # one child alone sets the slope
        return {"heritability": slope}
    terms = x * (y - slope * x) / (1 - leverage)
    scatter = terms @ terms
    if are_kin_alike:
        parents = np.sort(pairs.select(PARENTS).to_numpy())
        each = np.unique(parents, return_inverse=True)[1].ravel()
        both = np.unique(parents, return_inverse=True, axis=0)[1].ravel()
        by_parent, by_couple = np.bincount(each, terms.repeat(2)), np.bincount(both, terms)
        scatter = max(scatter, by_parent @ by_parent - by_couple @ by_couple)
    return {"heritability": slope, "se": math.sqrt(scatter) / (x @ x)}


def selection(
    source: Source, *, by: Group | None = "kind", since: float = 0, until: float | None = None
) -> pl.DataFrame:
    """For each gene, the selection differential: its covariance with relative lifetime offspring.

    The cohort is those born from `since` until `until`. It ends sooner if one of them is still
    alive, since to count only the dead would favour the short-lived. The error is how far the
    differential of a neutral gene would scatter in the same pedigree. A gene of one sex is measured
    within that sex.
    """
    past = open_past(source)
    scenario = past.world.scenario
    born = _expressed(past.births(since, until), scenario)
    genotypic = past.log("genotypes", since) if scenario.has_genotypic_values else born
    genotypic = genotypic.select("id", GENES.name.prefix("genotypic_"))
    born = born.join(genotypic, on="id", how="left", maintain_order="left")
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
            bearers = relatives.filter(pl.col(f"genotypic_{column}").is_not_null())
            bearers = bearers.with_columns(pl.col("member") & pl.col(column).is_not_null())
            counted = {"gene": gene, "until": closed, "creatures": bearers["member"].sum()}
            cohort = bearers.filter("member")
            if len(cohort) < 2 or not cohort["offspring"].sum():
                yield counted
                continue
            mates = by_kind(scenario, bearers["kind"], partial(_share, gene=gene))
            key = bearers["id"].to_numpy().tobytes() + mates.tobytes()  # the same for most genes
            if key not in kinships:
                kinships[key] = Kinship(bearers, mates)
            yield {**counted, **_differential(bearers, column, kinships[key])}

    figures = dict.fromkeys(("mean", "differential", "se", "intensity"), pl.Float64)
    columns = {"gene": pl.String, "until": pl.Float64, "creatures": pl.Int64, **figures}
    return for_each(born, by, measure, columns)


def _differential(relatives: pl.DataFrame, column: str, kinship: Kinship) -> Row:
    member, offspring = relatives["member"].to_numpy(), relatives["offspring"].to_numpy()
    values = relatives[column].cast(pl.Float64).to_numpy()[member]
    genotypic = relatives[f"genotypic_{column}"].cast(pl.Float64).to_numpy()
    weights = member * (offspring / offspring[member].mean() - 1) / len(values)
    differential = weights[member] @ (values - values.mean())
    # The environment's part is each creature's own, so kinship doesn't widen its error.
    environment = np.linalg.norm(weights[member] * (values - genotypic[member]))
    return {
        "mean": values.mean(),
        "differential": differential,
        "se": math.hypot(kinship.error(weights, genotypic), environment),
        "intensity": differential / values.std() if np.ptp(values) else None,
    }


def _share(rules: Biology, gene: str) -> float:
    return mates_share(rules, of_loci=gene in rules.genes and bool(rules.genes[gene].loci))


def _expressed(births: pl.DataFrame, scenario: Scenario) -> pl.DataFrame:
    """Make a gene of one sex null in the other."""
    for kind, rules in scenario.biologies.items():
        for name, sex in ((name, gene.sex) for name, gene in rules.genes.items() if gene.sex):
            is_shown = (pl.col("kind") != kind) | (pl.col("sex") == sex)
            births = births.with_columns(pl.when(is_shown).then(f"gene_{name}"))
    return births


def _genes(members: pl.DataFrame) -> Iterator[tuple[str, str]]:
    """The name and the column of each gene that any of them has."""
    for values in members.select(GENES):
        if values.count():
            yield values.name.removeprefix("gene_"), values.name
