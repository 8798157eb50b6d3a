"""A recessive lethal falls as q = q0 / (1 + t q0): fast while it is common, and then slowly."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from wildkin.experiments.claims import AtLeast, Claim, MedianWithin, below_control
from wildkin.experiments.classics.generations import MINUTES_A_GENERATION, coats_of, population_of
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

ADULTS, GENERATIONS = 1000, 20
Q0 = 1 / 3  # what is left of the scenario's half, once the homozygotes are lost
LETHAL, NEUTRAL = "a recessive lethal", "a harmless allele"
ARMS: dict[str, dict[str, Any]] = {
    LETHAL: {},
    NEUTRAL: {"breeding.viability": 1, "genes.viability": False, "loci.coat.frequencies.black": Q0},
}

WITHIN_A_TENTH = MedianWithin(0.9, 1.1)
WITHIN_A_FIFTH = MedianWithin(0.8, 1.2)  # for a rare allele, which drifts more for its size


def decline(q0: float, generations: Array) -> Array:
    return q0 / (1 + generations * q0)


def analyse(q: Array) -> dict[str, float]:
    """Compare the frequencies of generations 0, 1 and so on with what the first of them implies."""
    expected, late = decline(q[0], np.arange(len(q))), len(q) // 2 + 1
    return {
        "early_fit": q[1:late].sum() / expected[1:late].sum(),
        "late_fit": q[late:].sum() / expected[late:].sum(),
        "kept": q[late:].mean() / q[0],
        "first_q": q[0],
        "last_q": q[-1],
    }


def selected(seed: int, arm: str, generations: int = GENERATIONS) -> Run:
    world = World("classic-recessive-lethal", seed, overrides=population_of(ADULTS) | ARMS[arm])
    world.run(generations * MINUTES_A_GENERATION)
    coats = coats_of(world)
    measures = analyse(coats["q"].to_numpy()) | {"blacks": float(coats["black"].sum())}
    return Run(measures, coats)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "A recessive lethal has the frequency q0 / (1 + t q0) after t generations."
    half = GENERATIONS // 2
    for when, span, rule in (
        ("early", f"1 to {half}", WITHIN_A_TENTH),
        ("late", f"{half + 1} to {GENERATIONS}", WITHIN_A_FIFTH),
    ):
        yield Claim(
            claim=f"The lethal follows q0 / (1 + t q0) in generations {span}",
            paper=paper,
            measure="The mean of q over that of the formula, with q0 from the run's founders",
            ours=runs.of(LETHAL, f"{when}_fit"),
            rule=rule,
        )
    yield Claim(
        claim="It lingers in carriers, though no homozygote is born",
        paper="Selection can't see a recessive allele in a heterozygote.",
        measure=f"Seeds with no black rabbit ever, and carriers in generation {GENERATIONS}",
        ours=(runs.of(LETHAL, "blacks") == 0) & (runs.of(LETHAL, "last_q") > 0),
        rule=AtLeast(0.9),
    )
    yield Claim(
        claim="The same allele keeps its frequency if it is harmless",
        paper="Without selection, an allele's expected frequency doesn't change.",
        measure=f"The mean of q in generations {half + 1} to {GENERATIONS}, over q0",
        ours=runs.of(NEUTRAL, "kept"),
        rule=WITHIN_A_TENTH,
    )
    yield Claim(
        claim="The lethal ends rarer than the harmless allele",
        paper=paper,
        measure=f"q in generation {GENERATIONS}",
        ours=runs.of(LETHAL, "last_q"),
        control=runs.of(NEUTRAL, "last_q"),
        rule=below_control,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({arm: arm.capitalize() for arm in ARMS}, 3.2)
    for arm, axes in panels.items():
        q = np.column_stack([run["q"] for run in runs.series.filter(arm=arm).partition_by("seed")])
        axes.plot(q, color=LOOKS[0].colour, alpha=0.3, linewidth=0.8)
        time = np.linspace(0, len(q) - 1, 100)
        if arm == LETHAL:
            axes.plot(time, decline(Q0, time), color=INK, label="q0 / (1 + t q0)")
        else:
            axes.axhline(Q0, color=INK, label="q0")
        axes.set(xlabel="t, in generations", ylabel="q", xlim=(0, time[-1]), ylim=(0, 0.5))
        axes.locator_params("x", integer=True, steps=[1, 2, 5, 10])
        axes.legend(loc="upper right")
    return Chart("A recessive lethal", f"A thin line is one run, of {ADULTS:,} adults.", figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"first_q": "q0", "last_q": f"q in generation {GENERATIONS}"}
    about = f"{SPREADS} From a third, the formula gives {Q0 / (1 + GENERATIONS * Q0):.4f}."
    yield Table("The black allele's frequency", about, spreads(runs, ARMS, headings))


PART = Reproduction(
    title="A recessive lethal",
    arms={arm: partial(selected, arm=arm) for arm in ARMS},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=["A recessive lethal: nothing was fitted."],
)
