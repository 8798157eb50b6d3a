"""Fisher's sex ratio: the rarer sex has more young each, so mothers evolve to bear half sons."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from wildkin.experiments.claims import Claim, MedianWithin, above_control, below_control
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

MINUTES, SETTLING = 10, 7
SONS = np.array([0.1, 0.5, 0.9])  # of a mother with 0, 1 or 2 copies, as the scenario has them
STARTS = {"a quarter": 0.25, "three quarters": 0.75}
_GENERATIONS = 200  # of the theory, which has settled by then

A_HALF = MedianWithin(0.47, 0.53)
PACE_TOLERANCE = 0.3  # of the generations that theory gives, which has them not overlap


class Arm(NamedTuple):
    start: float
    is_control: bool  # the gene is inherited as ever, but the share of sons stays as it began


def _name(start: str, is_control: bool) -> str:
    return f"from {start} sons{', the gene idle' * is_control}"


ARMS = {_name(name, it): Arm(start, it) for name, start in STARTS.items() for it in (False, True)}


def _frequency(sons: float) -> float:
    return float((sons - SONS[0]) / (SONS[2] - SONS[0]))


class Course(NamedTuple):
    """Each has a value for each generation."""

    sons: Array  # the gene's mean in females
    frequency: Array  # of the allele for many sons


def recursion(start: float) -> Course:
    """An endless population, in which each young has a random mother and a random father."""
    passed = np.array([0, 0.5, 1])  # the chance that a gamete of each genotype has the allele

    def young(egg: Array | float, sperm: float) -> Array:
        return np.array([(1 - egg) * (1 - sperm), egg + sperm - 2 * egg * sperm, egg * sperm])

    founders = young(_frequency(start), _frequency(start))
    females, males, rows = founders * (1 - start), founders * start, []
    for _ in range(_GENERATIONS):
        mothers = females / females.sum()
        rows.append((mothers @ SONS, (females + males) @ passed))
        broods = young(passed, float(males @ passed / males.sum())) * mothers
        females, males = broods @ (1 - SONS), broods @ SONS
    return Course(*np.array(rows).T)


def halfway(theory: Course, generations: Array, frequency: Array) -> float:
    """The generation in which the allele first came halfway to where the theory ends, or NaN."""
    start, end = theory.frequency[[0, -1]]
    progress = (frequency - start) / (end - start)
    first = int(np.argmax(progress >= 0.5))
    if not first:
        return np.nan
    around = slice(first - 1, first + 1)
    return float(np.interp(0.5, progress[around], generations[around]))


def flock(seed: int, arm: Arm, minutes: float = MINUTES) -> Run:
    overrides = {
        "loci.brood.frequencies.many": _frequency(arm.start),
        "sexes.founding_males": arm.start,
        "sexes.sons": arm.start if arm.is_control else "sons",
    }
    world = World("classic-sex-ratio", seed, overrides=overrides)
    world.run(minutes)
    series = world.history().select(
        "time",
        generation="grazer_generation",
        gene="grazer_gene_sons",
        frequency="frequency_brood_many",
    )
    is_late = pl.col("time") > 60 * SETTLING
    measures = {
        "sons": world.births().filter(is_late).select((pl.col("sex") == "male").mean()).item(),
        "gene_for_sons": series.filter(is_late).select(pl.mean("gene")).item(),
        "halfway": halfway(recursion(arm.start), *series["generation", "frequency"].to_numpy().T),
    }
    return Run(measures, series)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "Fisher: if sons and daughters cost the same, selection brings their numbers level."
    for name, start in STARTS.items():
        arm, control = _name(name, False), _name(name, True)
        yield Claim(
            claim=f"From {name} sons, the share goes to a half",
            paper=paper,
            measure=f"The share of sons among the births from minute {SETTLING} to {MINUTES}",
            ours=runs.of(arm, "sons"),
            rule=A_HALF,
        )
        yield Claim(
            claim=f"From {name}, the gene moves because it sets the sex of the young",
            paper=paper,
            measure="Its mean in females over those minutes. In the control, it has no effect",
            ours=runs.of(arm, "gene_for_sons"),
            control=runs.of(control, "gene_for_sons"),
            rule=above_control if start < 0.5 else below_control,
        )
        theory = recursion(start)
        expected = halfway(theory, np.arange(_GENERATIONS), theory.frequency)
        yield Claim(
            claim=f"From {name}, it moves at the pace that theory gives",
            paper=f"With random mating, it is halfway there in {expected:.1f} generations.",
            measure="Generations until the allele's frequency is halfway to where the theory ends",
            ours=runs.of(arm, "halfway"),
            rule=MedianWithin(*(expected * (1 + side * PACE_TOLERANCE) for side in (-1, 1))),
        )


@styled()
def _chart(runs: Runs) -> Chart:
    titles = {"sets": "The gene sets the share of sons", "idle": "Control: the gene is idle"}
    figure, panels = panels_figure(titles, 3.2)
    for name, arm in ARMS.items():
        axes, series = panels["idle" if arm.is_control else "sets"], runs.series.filter(arm=name)
        colour, last = (
            LOOKS[arm.start > 0.5].colour,
            int(np.nanmax(series["generation"].to_numpy())),
        )
        for run in series.partition_by("seed"):
            axes.plot(run["generation"], run["gene"], color=colour, alpha=0.3, linewidth=0.7)
        theory = np.full(last + 1, arm.start) if arm.is_control else recursion(arm.start).sons
        axes.plot(theory, color=INK, linestyle="--", linewidth=1.2)
        axes.axhline(0.5, color=FAINT, linestyle=":")
        axes.set(xlabel="generations", ylabel="mean in females", xlim=(0, last), ylim=(0, 1))
    about = (
        "A thin line is one run. The dashed line is the theory for one locus in an endless "
        "population, with nothing fitted. In the control, the gene only drifts."
    )
    return Chart("Fisher's sex ratio", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"sons": "Share of sons", "gene_for_sons": "The gene's mean"}
    about = f"From minute {SETTLING} to {MINUTES}. {SPREADS}"
    yield Table("The sex ratio", about, spreads(runs, ARMS, headings))


PART = Reproduction(
    title="Fisher's sex ratio",
    arms={name: partial(flock, arm=arm) for name, arm in ARMS.items()},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Sex ratio: the alleles' effects were chosen from the theory, to settle within 30 "
        "generations. The flock's size and pace of breeding were tried on seeds below 1001. There "
        "the pace came to be measured by the allele, as the mean in females jumps at the start.",
    ],
)
