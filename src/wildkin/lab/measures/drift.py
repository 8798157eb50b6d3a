"""Null models: what Mendel's chance alone would do on the real pedigree."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

import numpy as np
import polars as pl

from wildkin.lab.measures.alleles import unlike
from wildkin.lab.measures.descent import Descent, Pedigree, mates_share
from wildkin.lab.measures.loci import Names, alleles_in, loci_named, past_haplotypes, places_of
from wildkin.lab.measures.source import Past, Source, open_past, require_whole
from wildkin.records.groups import Row
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array

Statistic = Literal["frequency", "heterozygosity"]

MAX_REPLICATES = 100_000
MAX_COUNTS = 20_000_000  # of replicates times alleles
_BATCH = 2**23  # copies times replicates that are dropped at once
_TIE = 1e-12
_SETTLING = 2  # generations, in which unrelated founders give way to a mix of ages and kin
_LEAST_LEFT = 0.05  # of heterozygosity. With less, too few replicates still vary to give a rate.
_ENDS, _CENSUSES = 12, 200


def gene_drop(
    source: Source,
    *,
    of: Statistic = "frequency",
    since: float = 0,
    loci: Names = None,
    replicates: int = 1000,
    seed: int = 0,
    each_replicate: bool = False,
) -> pl.DataFrame:
    """Pass the alleles of those alive at `since` down the real pedigree at random, many times.

    Each allele's frequency among the living, or each locus's expected heterozygosity, is set beside
    what chance gives, with a two-sided p. A kind with no loci gets a made-up one, at a half.
    """
    if of not in get_args(Statistic):
        raise WildkinError(f'of must be "frequency" or "heterozygosity", not {of!r}.')
    past, dice = open_past(source), _dice(replicates, seed)
    wanted = loci_named(past.world.scenario, loci)
    names = dict.fromkeys(("kind", "locus", "allele")[: 2 + (of == "frequency")], pl.String)
    summary = dict.fromkeys(("before", "after", "expected", "sd", "low", "high", "p"), pl.Float64)
    figures = {"replicate": pl.Int64, of: pl.Float64} if each_replicate else summary
    tables = [pl.DataFrame(schema={**names, **figures})]
    for kind, family in _families(past, since):
        labels, columns = [], []
        for locus, alleles, counts in _dropped(past, kind, family, since, wanted, replicates, dice):
            if of == "frequency":
                labels += [[kind, locus, allele] for allele in alleles]
                totals = counts.sum(axis=1, keepdims=True)
                columns.append(counts / np.where(totals, totals, np.nan))
            else:
                labels.append([kind, locus])
                columns.append(unlike(counts))
        if not labels:
            continue
        rows, values = pl.DataFrame(labels, names, orient="row"), np.column_stack(columns)
        before, after, null = values[0], values[1], values[2:]
        if each_replicate:
            row, replicate = np.indices(null.T.shape, np.int64).reshape(2, -1)
            tables.append(rows[row].with_columns(replicate=replicate, **{of: null.T.ravel()}))
        else:
            tables.append(rows.with_columns(before=before, after=after, **_test(after, null)))
    return pl.concat(tables).fill_nan(None)


def _dropped(
    past: Past,
    kind: str,
    family: Pedigree,
    since: float,
    wanted: set[str] | None,
    replicates: int,
    dice: np.random.Generator,
) -> Iterator[tuple[str, list[str], Array]]:
    """Yield each locus's counts of its alleles: at first, now, and in each replicate."""
    places = places_of(family.scenario, [kind], wanted)
    if not places and wanted is not None:
        return
    descent = family.descent(of_loci=bool(places))
    at_first = (family.creatures["entered"].to_numpy() <= since)[descent.owner]
    living = family.is_living[descent.owner]
    batches = _contributions(descent, [living], replicates, dice)
    if not places:
        made_up = ((it * (dice.random(it.shape) < 0.5)).sum(axis=1) for (it,) in batches)
        firsts = np.concatenate([[at_first.sum() / 2, np.nan], *made_up])
        totals = np.append(at_first.sum(), np.full(replicates + 1, living.sum()))
        yield "made_up", ["a", "b"], np.column_stack([firsts, totals - firsts])
        return
    sizes = [len(place.alleles) for place in places]
    if replicates * sum(sizes) > MAX_COUNTS:
        raise WildkinError(
            f"{replicates:,} replicates of {sum(sizes):,} alleles pass the limit of "
            f"{MAX_COUNTS:,} counts. Ask for fewer replicates, or name some loci."
        )
    is_in_family = pl.col("id").is_in(family.creatures["id"].implode())
    alleles = alleles_in(past_haplotypes(past, kind).filter(is_in_family), places)
    loci_of, codes = np.arange(len(places)).repeat(sizes), np.concatenate([*map(np.arange, sizes)])
    founders = (alleles[descent.founders][:, loci_of] == codes).astype(float)
    real = ((alleles[it][:, loci_of] == codes).sum(axis=0) for it in (at_first, living))
    # One drop of the founders' copies serves every locus, as each is tested alone.
    null = (shares @ founders for (shares,) in batches)
    counts = np.vstack([*real, *null])
    for code, place in enumerate(places):
        yield place.name, place.alleles, counts[:, loci_of == code]


def _test(observed: Array, null: Array) -> dict[str, Array]:
    tails = (null <= observed + _TIE).sum(axis=0), (null >= observed - _TIE).sum(axis=0)
    p = np.minimum(1, 2 * (np.minimum(*tails) + 1) / (len(null) + 1))
    low, high = np.quantile(null, [0.025, 0.975], axis=0)
    spread = {"expected": null.mean(axis=0), "sd": null.std(axis=0), "low": low, "high": high}
    return {**spread, "p": np.where(np.isnan(observed), np.nan, p)}


def effective_size(
    source: Source,
    *,
    since: float = 0,
    until: float | None = None,
    replicates: int = 1000,
    seed: int = 0,
) -> pl.DataFrame:
    """For each kind, the size of a Wright-Fisher population that would lose variation as fast.

    It comes from the rise in coancestry on the real pedigree, for each mean generation time, so
    generations may overlap. `census` is the harmonic mean of the numbers alive meanwhile.
    """
    past, dice = open_past(source), _dice(replicates, seed)
    past.births(since, until)  # which checks both
    end = past.world.time if until is None else min(until, past.world.time)
    rows = [
        {"kind": kind, **_effective_size(family, kind, (since, end), replicates, dice)}
        for kind, family in _families(past, since, end)
    ]
    names = ["since", "until", "generation_time", "generations", "census", "effective_size"]
    figures = dict.fromkeys(names, pl.Float64)
    return pl.DataFrame(rows, {"kind": pl.String, **figures, "newcomers": pl.Int64})


def _effective_size(
    family: Pedigree,
    kind: str,
    period: tuple[float, float],
    replicates: int,
    dice: np.random.Generator,
) -> Row:
    (since, end), rules = period, family.scenario.biologies[kind]
    generation = family.generation_time(mates_share(rules, of_loci=bool(rules.loci)))
    if generation is None or end - since < (_SETTLING + 1) * generation:
        return {"generation_time": generation}
    start, descent = since + _SETTLING * generation, family.descent(of_loci=bool(rules.loci))
    entered, left = family.creatures.select("entered", "left").to_numpy().T
    # The latest of these ends by which enough variation is left will be the one used.
    times = np.append(start, start + np.geomspace(generation, end - start, _ENDS))
    times[-1] = end
    alive = [((entered <= time) & (time < left))[descent.owner] for time in times]
    batches = _contributions(descent, alive, replicates, dice)
    kept = np.hstack([[unlike(shares) for shares in batch] for batch in batches]).mean(axis=1)
    last = int(np.cumprod(kept >= _LEAST_LEFT).sum()) - 1
    if last < 1:
        return {"generation_time": generation}
    generations = (times[last] - start) / generation
    loss = -math.expm1(math.log(kept[last] / kept[0]) / generations)
    moments = np.linspace(start, times[last], _CENSUSES)
    come, gone = (np.sort(it).searchsorted(moments, "right") for it in (entered, left))
    is_newcomer = family.creatures["time"].is_null().to_numpy() & (entered > since)
    return {
        "since": start,
        "until": times[last],
        "generation_time": generation,
        "generations": generations,
        "census": 1 / np.mean(1 / (come - gone)) if (come > gone).all() else 0.0,
        "effective_size": 1 / (rules.genetics.ploidy * loss) if loss > 0 else None,
        "newcomers": (is_newcomer & (entered <= times[last])).sum(),
    }


def _dice(replicates: int, seed: int) -> np.random.Generator:
    require_whole("replicates", replicates, 1, MAX_REPLICATES)
    require_whole("seed", seed, 0)
    return np.random.default_rng(seed)


def _families(past: Past, since: float, until: float = math.inf) -> Iterator[tuple[str, Pedigree]]:
    for kind in sorted(past.world.scenario.kinds):
        family = Pedigree.of(past, [kind], since)
        # They are in order of entry, so those that are kept keep their parents.
        if count := int((family.creatures["entered"] <= until).sum()):
            yield kind, Pedigree(family.creatures[:count], family.parents[:count], family.scenario)


def _contributions(
    descent: Descent, groups: Sequence[Array], replicates: int, dice: np.random.Generator
) -> Iterator[Iterator[Array]]:
    """Drop a label on each founder's copy, in batches of replicates.

    For each group of copies, a batch gives how many have each label, as [replicate, label].
    """
    labels, batch = len(descent.founders), max(1, _BATCH // len(descent.owner))

    def counted(held: Array) -> Array:
        count = held.shape[1]
        cells = (held + labels * np.arange(count)).ravel()
        return np.bincount(cells, minlength=count * labels).reshape(count, labels)

    for done in range(0, replicates, batch):
        genes = np.empty((len(descent.owner), min(batch, replicates - done)), np.int32)
        genes[descent.founders] = np.arange(labels)[:, None]
        descent.drop(genes, dice)
        yield (counted(genes[group]) for group in groups)
