"""The breeder's equation: the response to selection is the heritability times the differential."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl
from scipy.stats import norm

from wildkin.experiments.claims import Claim, MedianWithin, below_control
from wildkin.experiments.classics.generations import MINUTES_A_GENERATION, births_of, population_of
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

ADULTS, ROUNDS = 4000, 5
KEPT = 0.5  # the share that breeds
SELECTED = {f"heritability {h2}": h2 for h2 in (0.2, 0.5, 0.8)}
*_, HIGHEST = SELECTED
UNSELECTED = "heritability 0.5, culled at random"

ONE_ROUND_TOLERANCE, ALL_ROUNDS_TOLERANCE = 0.05, 0.03  # in heritability
NO_RESPONSE = MedianWithin(-0.01, 0.01)  # a tenth of the founders' standard deviation


def rounds_of(births: pl.DataFrame) -> pl.DataFrame:
    """The `differential` and `response` of size in each `generation` that was born and had young.

    Both are from the mean of all that were born in it. A parent counts once for each young.
    """
    sizes = births.select("id", "generation", size=pl.col("gene_size").cast(pl.Float64))
    parents = births.select(id=pl.concat_list("parent_a", "parent_b")).explode("id")
    chosen = parents.join(sizes, "id").group_by("generation").agg(chosen=pl.mean("size"))
    return (
        sizes.group_by("generation")
        .agg(pl.mean("size"))
        .sort("generation")
        .with_columns(response=pl.col("size").shift(-1) - pl.col("size"))
        .join(chosen, "generation", maintain_order="left")
        .select("generation", "response", differential=pl.col("chosen") - pl.col("size"))
    )


def bulmer(heritability: float, kept: float, rounds: int) -> Array:
    """The heritability at each round of truncation, in the infinitesimal model.

    Selected parents are more alike than their generation, and segregation restores only half.
    """
    threshold = norm.isf(kept)
    intensity = norm.pdf(threshold) / kept
    lost = intensity * (intensity - threshold)  # the share of the phenotypic variance
    additive, heritabilities = heritability, []
    for _ in range(rounds):
        heritabilities.append(additive / (additive + 1 - heritability))
        additive = (additive * (1 - lost * heritabilities[-1]) + heritability) / 2
    return np.array(heritabilities)


def analyse(rounds: pl.DataFrame, heritability: float) -> dict[str, float]:
    response, differential = rounds["response", "differential"].to_numpy().T
    predicted = bulmer(heritability, KEPT, len(rounds)) @ differential
    return {
        "first_differential": differential[0],
        "first_realised": response[0] / differential[0],
        "realised": response.sum() / differential.sum(),
        "bulmer": predicted / differential.sum(),
    }


def _bred(seed: int, heritability: float, first: str, generations: int) -> pl.DataFrame:
    overrides = population_of(ADULTS) | {
        "genes.size.heritability": heritability,
        "interventions.selection.share": 1 - KEPT,
        "interventions.selection.first": first,
    }
    world = World("classic-breeders-equation", seed, overrides=overrides)
    world.run((1 + generations) * MINUTES_A_GENERATION)  # the founders all breed
    return rounds_of(births_of(world))


def selected(seed: int, heritability: float, generations: int = ROUNDS) -> Run:
    rounds = _bred(seed, heritability, "lowest", generations)
    return Run(analyse(rounds, heritability), rounds)


def unselected(seed: int, generations: int = ROUNDS) -> Run:
    return Run({"change": float(_bred(seed, 0.5, "random", generations)["response"].sum())})


def _claims(runs: Runs) -> Iterator[Claim]:
    for arm, h2 in SELECTED.items():
        yield Claim(
            claim=f"At a heritability of {h2}, one round of selection gives R = h²S",
            paper="The breeder's equation: R / S is the narrow-sense heritability.",
            measure="R / S in the first round, with each parent weighted by its young",
            ours=runs.of(arm, "first_realised"),
            rule=MedianWithin(h2 - ONE_ROUND_TOLERANCE, h2 + ONE_ROUND_TOLERANCE),
        )
    paper = "Bulmer: selection lowers the additive variance, and so the later responses."
    for arm, h2 in SELECTED.items():
        yield Claim(
            claim=f"From {h2}, {ROUNDS} rounds follow the equation with Bulmer's heritabilities",
            paper=paper,
            measure="The sum of R over the sum of S, less what Bulmer's recursion gives",
            ours=runs.of(arm, "realised") - runs.of(arm, "bulmer"),
            rule=MedianWithin(-ALL_ROUNDS_TOLERANCE, ALL_ROUNDS_TOLERANCE),
        )
    yield Claim(
        claim=f"From {SELECTED[HIGHEST]}, the response falls after the first round",
        paper=paper,
        measure="R / S",
        ours=runs.of(HIGHEST, "realised").alias(f"{ROUNDS} rounds"),
        control=runs.of(HIGHEST, "first_realised").alias("the first round"),
        rule=below_control,
    )
    yield Claim(
        claim="A cull of as many at random brings no response",
        paper="With no differential there is no response.",
        measure=f"The change in mean size after {ROUNDS} rounds. Its standard deviation is 0.1",
        ours=runs.of(UNSELECTED, "change"),
        rule=NO_RESPONSE,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({arm: arm.capitalize() for arm in SELECTED}, 3.2)
    for arm, axes in panels.items():
        each = runs.series.filter(arm=arm).partition_by("seed")
        differential, response = (
            np.column_stack([run[name] for run in each]) for name in ("differential", "response")
        )
        dots = differential.cumsum(0).ravel(), response.cumsum(0).ravel()
        axes.plot(*dots, "o", color=LOOKS[0].colour, markersize=3, alpha=0.4, label="a round")
        steps = np.append(0, differential.mean(1))
        falling = np.append(0, bulmer(SELECTED[arm], KEPT, len(differential)))
        total = steps.cumsum()
        axes.plot(total, SELECTED[arm] * total, color=FAINT, linestyle=":", label="R = h²S")
        axes.plot(total, (falling * steps).cumsum(), color=INK, label="with the Bulmer effect")
        axes.set(xlabel="S, summed", ylabel="R, summed", xlim=0, ylim=(0, 0.32))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper left", ncols=3)
    about = "A dot is one run after one more round. The lines have the h² that the scenario sets."
    return Chart("The breeder's equation", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {
        "first_differential": "S, first round",
        "first_realised": "R / S, first round",
        "realised": f"R / S, {ROUNDS} rounds",
        "bulmer": "The same, by Bulmer",
    }
    yield Table("Realised heritability", SPREADS, spreads(runs, SELECTED, headings))


PART = Reproduction(
    title="The breeder's equation",
    arms={arm: partial(selected, heritability=h2) for arm, h2 in SELECTED.items()}
    | {UNSELECTED: unselected},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        f"The breeder's equation: the adults were raised from 1,000 to {ADULTS:,} on seeds below "
        "1001, as one round was too noisy to show the Bulmer effect.",
    ],
)
