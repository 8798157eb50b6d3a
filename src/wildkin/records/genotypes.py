"""Genotypes, haplotypes and allele frequencies as users' tables."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.engine.codes import NONE, Sex, labels
from wildkin.engine.dataframes import frame, ids, seconds, text, words
from wildkin.engine.engine import Engine
from wildkin.engine.samples import GenotypeSet
from wildkin.engine.state import ALLELE, MUTATED, OF_SECOND, genes_of
from wildkin.runtime.tables import Array, table
from wildkin.scenario.loci import named_alleles
from wildkin.scenario.schema import Scenario

if TYPE_CHECKING:
    import polars as pl


def take_genotypes(engine: Engine) -> list[Array]:
    """Return the log's columns for the living, by id, as they are now."""
    state = engine.state
    rows = np.argsort(state.creatures["id"][: engine.counters.creatures], kind="stable")
    entries: Array = table(GenotypeSet, len(rows))
    entries["tick"] = engine.counters.tick
    for field in ("id", "kind", "sex"):
        entries[field] = state.creatures[field][rows]
    for field in ("parent_a", "parent_b"):
        entries[field] = state.ancestry[field][rows]
    return [entries, state.alleles[rows], state.copies[rows], genes_of(state).genotypic[rows]]


def genotypes(engine: Engine, rows: Array, alleles: Array, _: Array, values: Array) -> pl.DataFrame:
    """A row for each creature. A diploid's alleles are in the order in which they are listed."""
    kinds, columns = rows["kind"], _who(engine, rows)
    is_diploid = _ploidies(engine)[kinds] == 2
    for code, site in enumerate(engine.scenario.sites):
        count, both = len(site.alleles), np.sort(alleles[:, :, code] & ALLELE).astype(int)
        pairs = count + both[:, 0] * count + both[:, -1]
        codes = np.where(is_diploid, pairs, alleles[:, 0, code] & ALLELE)
        known = (*site.alleles, *map("/".join, product(site.alleles, repeat=2)))
        columns[f"locus_{site.name}"] = _at_locus(engine, kinds, code, codes, known)
    return frame(columns | _genes(engine, engine.model.genes["present"][kinds], values))


def haplotypes(
    engine: Engine, rows: Array, alleles: Array, copies: Array, values: Array
) -> pl.DataFrame:
    """A row for each copy of each creature's genome."""
    ploidies, sites = _ploidies(engine)[rows["kind"]], engine.scenario.sites
    whose, copy = np.nonzero(np.arange(2) < ploidies[:, None])
    rows, held, values = rows[whose], alleles[whose, copy], values[whose]
    if (diploid := ploidies[whose] == 2).any():
        values[diploid] = copies[whose[diploid], copy[diploid]]
    kinds, columns = rows["kind"], _who(engine, rows) | {"copy": copy}
    for code, site in enumerate(sites):
        codes = held[:, code] & ALLELE
        columns[f"locus_{site.name}"] = _at_locus(engine, kinds, code, codes, tuple(site.alleles))
    if sites:
        columns |= _descent(engine, rows, held)
    is_plain = engine.model.genes["present"] & ~is_of_loci(engine)
    return frame(columns | _genes(engine, is_plain[kinds], values))


def is_of_loci(engine: Engine) -> Array:
    """[kind, gene]"""
    return np.asarray(engine.model.makeups["start"] < engine.model.makeups["stop"])


def _ploidies(engine: Engine) -> Array:
    return np.asarray(engine.model.kinds["genetics"]["ploidy"])


def _who(engine: Engine, rows: Array) -> dict[str, Any]:
    return {
        "id": rows["id"],
        **{name: ids(rows[name]) for name in ("parent_a", "parent_b")},
        "time": seconds(engine, rows["tick"]),
        "kind": words(rows["kind"], engine.names.kinds),
        "sex": words(rows["sex"], (*labels(Sex), None)),
    }


def _at_locus(
    engine: Engine, kinds: Array, locus: int, codes: Array, known: tuple[str, ...]
) -> pl.Series:
    has_it = engine.model.loci["alleles"][kinds, locus] > 0
    return words(np.where(has_it, codes.astype(int), NONE), (*known, None))


def _genes(engine: Engine, shown: Array, values: Array) -> dict[str, Array]:
    values = np.where(shown, values + 0, np.nan)  # which makes 0 of -0.0
    return {f"gene_{name}": values[:, code] for code, name in enumerate(engine.names.genes)}


def _descent(engine: Engine, rows: Array, held: Array) -> dict[str, pl.Series]:
    """`origins` has a letter for each locus, so that no spreadsheet takes it for a number."""
    names, was_born = [it.name for it in engine.scenario.sites], rows["parent_a"] != NONE
    letters = np.where(held & OF_SECOND, ord("b"), ord("a")).astype(np.uint8)
    letters[engine.model.loci["alleles"][rows["kind"]] == 0] = ord(".")
    origins = letters.view(f"S{len(names)}")[:, 0].astype(str).astype(object)
    origins[~was_born] = None
    mutated: list[str | None] = [None] * len(rows)
    for row, locus in np.argwhere(held & MUTATED).tolist():
        mutated[row] = f"{mutated[row] or ''} {names[locus]}".lstrip()
    return {"origins": text(origins.tolist()), "mutated": text(mutated)}


def alleles_of(engine: Engine, kind: int, held: Array) -> dict[str, str]:
    """Return one creature's genotype at each of its kind's lone loci, such as "pale/dark"."""
    copies = np.sort(held[: _ploidies(engine)[kind]] & ALLELE, axis=0)
    return {
        site.name: "/".join(site.alleles[it] for it in copies[:, code])
        for code, site in enumerate(engine.scenario.sites)
        if site.name == site.row and engine.model.loci[kind, code].alleles
    }


def _by_kind(engine: Engine, counts: Array) -> tuple[Array, Array]:
    """Return the copies and the heterozygotes, each as [sample, kind, allele]."""
    both = counts.reshape(len(counts), 2, *engine.model.allele_shares.shape).astype(np.int64)
    return both[:, 0], both[:, 1]


def _locus_of_alleles(engine: Engine) -> Array:
    sites = engine.scenario.sites
    return np.repeat(np.arange(len(sites)), [len(it.alleles) for it in sites])


def _by_locus(engine: Engine, counts: Array) -> Array:
    """Sum along the last axis, over each locus's alleles."""
    firsts = [it.first for it in engine.scenario.sites]
    return np.add.reduceat(counts, firsts, axis=-1) if firsts else counts


def allele_frequencies(engine: Engine, samples: Array, *others: Array) -> pl.DataFrame:
    """A kind has rows for its own loci, while any of it lives."""
    (copies, mixed), sites = _by_kind(engine, others[-1]), engine.scenario.sites
    locus_of = _locus_of_alleles(engine)
    totals = _by_locus(engine, copies)[..., locus_of]
    sample, kind, allele = where = np.nonzero(totals)
    ploidy = _ploidies(engine)[kind]
    return frame(
        {
            "time": seconds(engine, samples["tick"][sample]),
            "kind": words(kind, engine.names.kinds),
            "locus": words(locus_of[allele], [it.name for it in sites]),
            "allele": words(allele, [name for it in sites for name in it.alleles]),
            "count": copies[where],
            "frequency": copies[where] / totals[where],
            "heterozygotes": mixed[where],
            "population": totals[where] // ploidy,
        }
    )


def history_names(scenario: Scenario) -> list[str]:
    """Return the columns that loci add to history."""
    names = [f"frequency_{name}" for name in named_alleles(scenario.sites)]
    return [*names, "heterozygosity"] if scenario.sites and scenario.ploidy == 2 else names


def history_columns(engine: Engine, counts: Array) -> dict[str, Array]:
    """Return the frequency of each allele of a lone locus, and heterozygosity. Kinds are pooled."""
    if not engine.scenario.sites:
        return {}
    copies, mixed = _by_kind(engine, counts)
    pooled = copies.sum(axis=1)
    totals = _by_locus(engine, pooled)[:, _locus_of_alleles(engine)]
    values = [_share(pooled[:, code], totals[:, code]) for code in range(len(engine.names.alleles))]
    if (are_diploid := _ploidies(engine) == 2).any():
        values.append(_share(*(it[:, are_diploid].sum(axis=(1, 2)) for it in (mixed, copies))))
    return dict(zip(history_names(engine.scenario), values, strict=True))


def _share(part: Array, whole: Array) -> Array:
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)
