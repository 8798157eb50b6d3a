"""Where a kind's loci lie, and which alleles creatures have and had at them."""

from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np
import polars as pl

from wildkin.engine.state import ALLELE
from wildkin.lab.measures.source import Past
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.tables import Array
from wildkin.scenario.loci import genetic_map
from wildkin.scenario.schema import Scenario
from wildkin.world import World, simulation_of

Names = str | Sequence[str] | None  # of loci or of series, or None for all
BASES_PER_CENTIMORGAN = 1000
CONTIG_GAP = 3  # bases, which leaves a whole one between two contigs for them to recombine in


class Place(NamedTuple):
    """A locus on its kind's map. Positions run on from one contig to the next."""

    name: str
    code: int
    alleles: list[str]
    contig: str
    centimorgans: float | None  # None if it is unlinked, and so a contig of its own
    position: int

    @property
    def bases(self) -> list[str]:
        """A made-up sequence for each allele, for formats that take only DNA."""
        length = next(it for it in range(1, len(self.alleles)) if 4**it >= len(self.alleles))
        return list(islice(map("".join, product("ACGT", repeat=length)), len(self.alleles)))


def loci_named(scenario: Scenario, loci: Names) -> set[str] | None:
    """Return the loci that these names stand for, and refuse a wrong name. None is all of them."""
    if loci is None:
        return None
    known = dict.fromkeys(name for site in scenario.sites for name in (site.row, site.name))
    names = loci if isinstance(loci, list | tuple) else [loci]
    for name in names:
        if not isinstance(name, str) or name not in known:
            hint = suggest(str(name), known) if known else "It has no loci."
            raise WildkinError(f"loci: this world has no locus {name!r}. {hint}")
    return {it.name for it in scenario.sites if it.name in names or it.row in names}


def places_of(
    scenario: Scenario, kinds: Iterable[str], wanted: set[str] | None = None
) -> list[Place]:
    """The wanted loci that all these kinds have, in the order of the first one's map."""
    each = [scenario.biologies[it] for it in sorted(kinds)]
    codes = {site.name: code for code, site in enumerate(scenario.sites)}
    places: list[Place] = []
    start = position = 0
    for name, chromosome, centimorgans in genetic_map(each[0]) if each else ():
        contig = f"chr{chromosome}" if chromosome else f"unlinked_{name}"
        if not places or contig != places[-1].contig:
            start = position + (CONTIG_GAP if places else 1)
        position = max(position + 1, start + round(centimorgans * BASES_PER_CENTIMORGAN))
        alleles, on_map = scenario.sites[codes[name]].alleles, centimorgans if chromosome else None
        places.append(Place(name, codes[name], alleles, contig, on_map, position))
    return [
        place
        for place in places
        if (wanted is None or place.name in wanted)
        and all(scenario.sites[place.code].row in it.loci for it in each)
    ]


def living_alleles(world: World, members: pl.DataFrame, places: Sequence[Place]) -> Array:
    """Return each allele's place in its locus's list, as [member, copy, locus]."""
    if not places:
        return np.zeros((len(members), 1, 0), np.uint8)
    ploidies = {world.scenario.biologies[it].genetics.ploidy for it in members["kind"].unique()}
    if len(ploidies) > 1:
        raise WildkinError("Haploids and diploids can't be measured as one. Use by='kind'.")
    engine = simulation_of(world).engine
    ids = engine.state.creatures["id"][: engine.counters.creatures]
    order = ids.argsort()
    rows = order[ids.searchsorted(members["id"].to_numpy(), sorter=order)]
    held = engine.state.alleles[rows, : max(ploidies)][:, :, [place.code for place in places]]
    return np.asarray(held & ALLELE)


def past_haplotypes(past: Past, kind: str) -> pl.DataFrame:
    """The logged row of each copy that a kind has ever had, in order."""
    if start := past.complete_from["haplotypes"]:
        raise WildkinError(
            f"The genotypes before {start} s have been forgotten, and this needs the founders'. "
            "Run again with a higher limits.births_and_deaths, or with `wildkin run --out` and "
            "give its folder."
        )
    return past.read("haplotypes").filter(kind=kind).sort("id", "copy")


def alleles_in(haplotypes: pl.DataFrame, places: Sequence[Place]) -> Array:
    """Return each allele's place in its locus's list, as [copy, locus]."""
    codes = (pl.col(f"locus_{it.name}").cast(pl.Enum(it.alleles)).to_physical() for it in places)
    return haplotypes.select(code.cast(pl.UInt8) for code in codes).to_numpy(order="c")
