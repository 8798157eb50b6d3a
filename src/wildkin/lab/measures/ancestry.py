"""The true ancestry of the world's own loci, as a tree sequence."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wildkin.lab.measures.descent import Pedigree
from wildkin.lab.measures.loci import (
    BASES_PER_CENTIMORGAN,
    Place,
    alleles_in,
    past_haplotypes,
    places_of,
)
from wildkin.lab.measures.pedigree import add_edges, pedigree_tables, simplified
from wildkin.lab.measures.sample import Where, sample_of
from wildkin.lab.measures.source import Source, open_past
from wildkin.runtime.optional_deps import require
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    from tskit import TableCollection, TreeSequence


def ancestry(
    source: Source,
    *,
    kind: str | None = None,
    size: int | None = None,
    seed: int = 0,
    where: Where | None = None,
    simplify: bool = True,
) -> "TreeSequence":
    """Which copy each allele of a kind's living really came from, back to the founders.

    The same arguments give `write_vcf` the same samples, names, positions and alleles. With
    `simplify=False` it has every creature that has lived, and all its loci.
    """
    require("tskit", "pedigree")
    past = open_past(source)
    kind, sample = sample_of(world := past.world, kind, size, seed, where)
    haplotypes = past_haplotypes(past, kind)
    family, places = Pedigree.of(past, [kind], 0), places_of(world.scenario, [kind])
    descent, is_sample = family.descent(), np.isin(family.creatures["id"], sample["id"])
    positions = np.array([place.position for place in places])
    tables = pedigree_tables(world, [kind], family, is_sample, descent.ploidy, positions[-1] + 1)
    tables.metadata = {**tables.metadata, "recombination_map": _recombination_map(places)}

    # A crossover is known only to lie between two loci, and is put halfway.
    lefts = np.append(0, (positions[:-1] + positions[1:] + 1) // 2)
    loci = len(world.scenario.sites)
    letters = haplotypes["origins"].fill_null("." * loci).str.join().item().encode()
    origins = np.frombuffer(letters, np.uint8).reshape(-1, loci)[:, [it.code for it in places]]
    reached = (is_sample | (not simplify))[descent.owner, None].repeat(len(places), axis=1)
    add_edges(tables, descent, reached, lambda copies: origins[copies] == ord("b"), lefts)

    alleles, is_new = alleles_in(haplotypes, places), _mutated(haplotypes, places)
    # tskit reads a sample that has no relatives as missing, unless a mutation states its allele.
    founders = descent.founders
    is_new[founders] = (alleles[founders] > 0) | is_sample[descent.owner[founders], None]
    _add_sites(tables, places, alleles, is_new & reached)
    tables.sort()
    tables.build_index()
    tables.compute_mutation_parents()
    return simplified(tables) if simplify else tables.tree_sequence()


def _mutated(haplotypes: pl.DataFrame, places: Sequence[Place]) -> Array:
    """[copy, locus]"""
    named = haplotypes.select(pl.col("mutated").str.split(" ")).with_row_index().drop_nulls()
    columns = {place.name: column for column, place in enumerate(places)}
    is_mutated = np.zeros((len(haplotypes), len(places)), bool)
    for copy, names in named.iter_rows():
        is_mutated[copy, [columns[name] for name in names]] = True
    return is_mutated


def _add_sites(
    tables: "TableCollection", places: Sequence[Place], alleles: Array, is_new: Array
) -> None:
    """The first allele is ancestral, so a founder that has another has a mutation of its own."""
    tskit, times = require("tskit", "pedigree"), tables.nodes.time
    tables.sites.metadata_schema = tskit.MetadataSchema.permissive_json()
    for site, place in enumerate(places):
        bases, nodes = place.bases, np.flatnonzero(is_new[:, site]).astype(np.int32)
        names = dict(zip(bases, place.alleles, strict=True))
        about = {"locus": place.name, "contig": place.contig, "alleles": names}
        tables.sites.add_row(place.position, bases[0], about)
        states, offsets = tskit.pack_strings([bases[it] for it in alleles[nodes, site]])
        tables.mutations.append_columns(
            site=np.full_like(nodes, site),
            node=nodes,
            time=times[nodes],
            derived_state=states,
            derived_state_offset=offsets,
        )


def _recombination_map(places: Sequence[Place]) -> dict[str, list[float]]:
    """The arguments of msprime.RateMap. By its convention, a rate of ln 2 parts two chromosomes."""
    usual = 0.01 / BASES_PER_CENTIMORGAN
    position: list[float] = [0]
    rate = [usual]
    for last, first in pairwise(places):
        if last.contig != first.contig:
            position += [last.position + 1, last.position + 2]
            rate += [math.log(2), usual]
    return {"position": [*position, places[-1].position + 1], "rate": rate}
