"""Genetic drift: neutral loci change as chance on the real pedigree says that they should."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import polars as pl

from wildkin.experiments.claims import Claim, MedianWithin, NotRun, Rule, below_control, percent
from wildkin.experiments.experiment import BANDS, SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs, sample_every
from wildkin.lab.measures.alleles import unlike
from wildkin.lab.measures.drift import effective_size, gene_drop
from wildkin.lab.measures.pedigree import pedigree
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.optional_deps import require
from wildkin.world import World

ARM = "neutral loci"
MINUTES, SAMPLES = 8, 8
MSPRIME_LOCI = 300
LEVEL = 0.05

# Each is about four standard errors of a median of 20 seeds, with 200 loci.
VARIANCE = MedianWithin(0.9, 1.1)
HETEROZYGOSITY = MedianWithin(0.96, 1.04)
# Where an allele is often lost or fixed, no outcome is rare, so there is no lower bound.
FALSE_ALARMS = MedianWithin(high=0.06)


def kept_in_msprime(world: World, seed: int) -> float:
    """The chance that two of the living's copies come from different copies of the founders."""
    # Unlinked loci stand for replicates, as msprime leaks memory with each run on a pedigree.
    ancestry = require("msprime", "pedigree").sim_ancestry(
        initial_state=pedigree(world, sequence_length=MSPRIME_LOCI),
        model="fixed_pedigree",
        recombination_rate=math.log(2),
        random_seed=1 + seed % (2**32 - 1),
    )
    clans = (np.array([tree.num_samples(root) for root in tree.roots]) for tree in ancestry.trees())
    spans = np.diff(ancestry.breakpoints(as_array=True))
    return float(np.average([unlike(sizes) for sizes in clans], weights=spans))


def herd(seed: int, minutes: float = MINUTES) -> Run:
    world, rows = World("classic-drift", seed), []
    for _ in sample_every(world, 60 * minutes, 60 * minutes / SAMPLES):
        drop = gene_drop(world, of="heterozygosity", replicates=300, seed=seed)
        rows.append(drop.select(time=world.time, real=pl.mean("after"), drop=pl.mean("expected")))
    size = effective_size(world, seed=seed).row(0, named=True)
    generations = pl.col("time") / size["generation_time"]
    series = pl.concat(rows).with_columns(
        (pl.col("real", "drop") / pl.first("real")),
        generations=generations,
        **{
            it: (1 - 0.5 / pl.lit(size[it], pl.Float64)) ** generations
            for it in ("census", "effective_size")
        },
    )
    last, in_msprime = series.row(-1, named=True), math.nan
    with suppress(WildkinError):  # which its claim reports
        in_msprime = kept_in_msprime(world, seed)
    drop = gene_drop(world, seed=seed).unique("locus", keep="first")
    changes = drop.select(
        variance_ratio=((pl.col("after") - pl.col("expected")) ** 2).sum()
        / (pl.col("sd") ** 2).sum(),
        false_alarms=(pl.col("p") < LEVEL).mean(),
    )
    kept = {f"kept_{it}": last[it] for it in ("real", "drop", "census", "effective_size")}
    sizes = {it: size[it] for it in ("census", "effective_size")}
    figures = {"kept_msprime": in_msprime, "generations": last["generations"]}
    return Run(changes.row(0, named=True) | kept | sizes | figures, series)


def _msprime_rule(runs: Runs) -> Rule:
    if runs.of(ARM, "kept_msprime").count():
        return HETEROZYGOSITY
    try:
        require("msprime", "pedigree")
    except WildkinError as error:
        return NotRun(str(error))
    return NotRun("These runs were made without msprime. Run them again in a new folder.")


def _claims(runs: Runs) -> Iterator[Claim]:
    mendel = "At a neutral locus, each parent passes on either of its copies at even odds."
    yield Claim(
        claim="Allele frequencies drift as far as in the gene drop",
        paper=mendel,
        measure="The loci's mean squared change in frequency, over the gene drop's variance",
        ours=runs.of(ARM, "variance_ratio"),
        rule=VARIANCE,
    )
    yield Claim(
        claim="The gene drop takes at most about one neutral locus in twenty for selected",
        paper=mendel,
        measure=f"The share of loci with p below {LEVEL}",
        ours=runs.of(ARM, "false_alarms"),
        rule=FALSE_ALARMS,
        show=percent,
    )
    real = runs.of(ARM, "kept_real")
    wright = "Wright: after t generations, (1 - 1/2N)^t of the heterozygosity is left."
    for name, words, paper, rule in (
        ("drop", "the gene drop", mendel, HETEROZYGOSITY),
        ("msprime", "msprime on the exported pedigree", mendel, _msprime_rule(runs)),
        ("effective_size", "the textbook with the effective size", wright, HETEROZYGOSITY),
    ):
        yield Claim(
            claim=f"Heterozygosity is lost as in {words}",
            paper=paper,
            measure="The share of expected heterozygosity that the real loci keep, over that share",
            ours=real / runs.of(ARM, f"kept_{name}"),
            rule=rule,
        )
    yield Claim(
        claim="It is lost faster than in the textbook with the census size",
        paper=f"{wright} That is for generations that don't overlap, and equal chances to breed.",
        measure="The share of expected heterozygosity that is kept",
        ours=real.alias("real loci"),
        control=runs.of(ARM, "kept_census").alias("census N"),
        rule=below_control,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({ARM: "The share of heterozygosity that is left"}, 3.6)
    axes, by_time = panels[ARM], runs.series.filter(arm=ARM).sort("time")
    low, middle, high = (
        by_time.group_by("time", maintain_order=True).agg(
            pl.col("generations", "real", "drop", "census", "effective_size").quantile(it, "linear")
        )
        for it in (0.25, 0.5, 0.75)
    )
    x, colour = middle["generations"], LOOKS[0].colour
    axes.fill_between(x, low["real"], high["real"], color=colour, alpha=0.2, linewidth=0)
    axes.plot(x, middle["real"], color=colour, label="the real loci")
    axes.plot(x, middle["drop"], "o", color=INK, fillstyle="none", label="the gene drop")
    if len(kept := runs.of(ARM, "kept_msprime").drop_nulls().to_numpy()):
        axes.plot(
            x[-1], np.median(kept), "x", color=LOOKS[1].colour, markersize=10, label="msprime"
        )
    axes.plot(x, middle["effective_size"], "--", color=INK, label="(1 - 1/2N)^t, effective size")
    axes.plot(x, middle["census"], ":", color=FAINT, label="(1 - 1/2N)^t, census size")
    axes.set(xlabel="generations")
    axes.legend(loc="lower left")
    return Chart("Genetic drift", BANDS, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    sizes = {"generations": "Generations", "census": "Census", "effective_size": "Effective size"}
    about = (
        f"{SPREADS} Here a life may end at any age, so some have many young and many have none. "
        "Moran's model of that has an effective size of half the census."
    )
    yield Table("Drift: the size of the herd", about, spreads(runs, [ARM], sizes))
    kept = {
        "kept_real": "Real loci",
        "kept_drop": "Gene drop",
        "kept_msprime": "msprime",
        "kept_effective_size": "Textbook, effective size",
        "kept_census": "Textbook, census",
    }
    about = f"{SPREADS} The effective size comes from the same pedigree as the gene drop."
    yield Table("Drift: the share of heterozygosity left", about, spreads(runs, [ARM], kept))


PART = Reproduction(
    title="Genetic drift",
    arms={ARM: herd},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Drift: the herd's size and the length of a run were chosen on seeds "
        "below 1001, so that about a third of the heterozygosity is lost. A lower bound on false "
        "alarms failed on those seeds and was dropped, as ties at fixation make them rarer.",
    ],
)
