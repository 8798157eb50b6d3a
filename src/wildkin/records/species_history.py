"""History by species: the log's samples, and the tables by species and by kind."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import Cause, Flow
from wildkin.engine.dataframes import frame, seconds, words
from wildkin.engine.engine import Engine
from wildkin.engine.samples import SpeciesSample
from wildkin.records.history import take_samples
from wildkin.records.log import Log
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.tables import Array, table

if TYPE_CHECKING:
    import polars as pl

_GROUPS = ("species", "kind")
_TOTALS = ("births", "deaths", "intake")


def totals_of(engine: Engine, ids: Array) -> Array:
    """Return a SpeciesSample of the present for each of these species, living or not."""
    rows: Array = table(SpeciesSample, len(ids))
    rows["tick"], rows["species"] = engine.counters.tick, ids
    rows["population"] = engine.lineages["population"][ids]
    flows = engine.flows
    died = flows["flow"] == Flow.DEATH
    for name, counts in {
        "births": flows["flow"] == Flow.BIRTH,
        "deaths": died,
        "old_deaths": died & (flows["subject"] == Cause.OLD_AGE),
        "intake": flows["flow"] <= Flow.KILL,
    }.items():
        sums = np.bincount(flows["species"], flows["amount"] * counts, len(engine.lineages))
        rows[name] = sums[ids]
    return rows


def mean_genes(engine: Engine, ids: Array) -> Array:
    """Return [species, gene], with NaN for a gene that the kind lacks.

    Eggs are counted. A species with no members has the means of the last look at it.
    """
    present = engine.model.genes["present"][engine.lineages["kind"]]
    means = np.where(present, engine.centres, np.float32("nan"))
    living, genes = take_samples(engine)["species"]
    means[living["species"]] = genes
    return np.asarray(means[ids])


def history_by(by: object, engine: Engine, log: Log, history: Log) -> pl.DataFrame:
    if not isinstance(by, str) or by not in _GROUPS:
        raise WildkinError(f"by={by!r} is not a way to divide history. {suggest(str(by), _GROUPS)}")
    rows, genes = log.columns
    if by == "kind":
        return _by_kind(engine, rows, genes, _times(log, history))
    kinds = engine.lineages["kind"][rows["species"]]
    return frame(
        {
            "time": seconds(engine, rows["tick"]),
            "species": rows["species"].astype(np.int64),
            "kind": words(kinds, engine.names.kinds),
            **{name: rows[name] for name in ("population", *_TOTALS)},
            **_gene_columns(engine, genes),
        }
    )


def with_kinds(
    history: pl.DataFrame, census: pl.DataFrame, species: pl.DataFrame, kinds: Iterable[str]
) -> pl.DataFrame:
    """Add a head count, kind_NAME, for each kind. It is null where the census is thinner."""
    import polars as pl

    alive, kind = pl.col("population").cast(pl.Int64), pl.col("kind")
    counts = {f"kind_{name}": alive.filter(kind == name).sum() for name in kinds}
    named = census.join(species.select("kind", species="id"), on="species")
    rows = history.join(named.group_by("time").agg(**counts), "time", "left", maintain_order="left")
    return rows.with_columns(pl.col(it).fill_null(pl.when(alive == 0).then(0)) for it in counts)


def _times(log: Log, history: Log) -> Array:
    """Return the ticks of the log's samples, and those at which nothing lived to be sampled."""
    ticks, samples = log.columns[0]["tick"], history.columns[0]
    empty = samples["tick"][samples["species"] == 0]
    return np.union1d(ticks, empty[empty >= ticks.min(initial=log.complete_from)])


def _by_kind(engine: Engine, rows: Array, genes: Array, ticks: Array) -> pl.DataFrame:
    """Every kind has a row at each time, and its totals include its species that are gone."""
    lineages, kinds = engine.lineages, len(engine.names.kinds)
    cells = np.searchsorted(ticks, rows["tick"]), lineages["kind"][rows["species"]]
    gone = totals_of(engine, np.flatnonzero(lineages["population"] == 0))
    ends = lineages[gone["species"]]
    gone_from = np.searchsorted(ticks, ends["extinct"], "right"), ends["kind"]

    def summed(where: tuple[Array, Array], values: Array) -> Array:
        sums = np.zeros((len(ticks) + 1, kinds, *values.shape[1:]), values.dtype)
        np.add.at(sums, where, values)
        return sums[:-1]

    population = summed(cells, rows["population"]).ravel()
    totals = {
        name: (summed(cells, rows[name]) + summed(gone_from, gone[name]).cumsum(axis=0)).ravel()
        for name in _TOTALS
    }
    sums = summed(cells, genes * rows["population"][:, None])
    with np.errstate(invalid="ignore"):  # a kind with no members has no mean
        means = sums.reshape(len(population), genes.shape[1]) / population[:, None]
    return frame(
        {
            "time": seconds(engine, ticks.repeat(kinds)),
            "kind": words(np.tile(np.arange(kinds), len(ticks)), engine.names.kinds),
            "population": population,
            **totals,
            **_gene_columns(engine, means.astype(np.float32)),
        }
    )


def _gene_columns(engine: Engine, genes: Array) -> dict[str, Array]:
    return {f"gene_{name}": genes[:, code] for code, name in enumerate(engine.names.genes)}
