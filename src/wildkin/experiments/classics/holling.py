"""Holling's type II response: kills against the density of prey follow the disc equation."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import xlogy

from wildkin.experiments.claims import Claim, MedianWithin, below_control
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

MICE = (8, 16, 32, 64, 128, 256)
MINUTES, SETTLING = 30, 1  # the mice first breed up to their number
HANDLING = {"a meal takes 10 s": 10, "a meal takes 20 s": 20}
USUAL, _ = HANDLING

HANDLING_TOLERANCE = 0.1  # of the time that the scenario sets
EXPONENT = MedianWithin(0.85, 1.15)

Response = Callable[..., Array]  # kills a second, of the density and then the parameters


def type_1(density: Array, attack: float, handling: float) -> Array:
    """A straight line up to a ceiling, so that it has as many parameters as the others."""
    return np.asarray(np.minimum(attack * density, 1 / handling))


def type_2(density: Array, attack: float, handling: float, exponent: float = 1) -> Array:
    """The disc equation. With an exponent of 2 it is type III."""
    found = attack * density**exponent
    return np.asarray(found / (1 + found * handling))


type_3 = partial(type_2, exponent=2)


def fit(
    response: Response, density: Array, kills: Array, seconds: float, *guess: float
) -> tuple[Array, float]:
    """The parameters with the least Poisson deviance, and that deviance."""

    def deviance(logs: Array) -> float:
        expected = seconds * response(density, *np.exp(logs))
        return float(2 * np.sum(xlogy(kills, kills / expected) - kills + expected))

    best = minimize(deviance, np.log(guess), method="Nelder-Mead")
    return np.exp(best.x), float(best.fun)


def analyse(density: Array, kills: Array, seconds: float) -> dict[str, float]:
    """Fit each type to the kills that were made at each density in so many predator-seconds."""
    handling, middle = seconds / kills.max(), float(np.median(density))
    attack = 1 / (handling * middle)
    (a, h), misfit = fit(type_2, density, kills, seconds, attack, handling)
    return {
        "attack": a,
        "handling": h,
        "exponent": fit(type_2, density, kills, seconds, a, h, 1)[0][2],
        "type_1": fit(type_1, density, kills, seconds, attack, handling)[1],
        "type_2": misfit,
        "type_3": fit(type_3, density, kills, seconds, attack / middle, handling)[1],
    }


def trials(seed: int, handling: float, minutes: float = MINUTES) -> Run:
    rows = []
    for mice in MICE:
        overrides = {
            "kinds.mouse.numbers.range": [mice, mice],
            "kinds.fox.actions.feast.duration": handling,
        }
        world = World("classic-holling", seed, overrides=overrides)
        world.run(SETTLING + minutes)
        counted = pl.col("time") > 60 * SETTLING
        density = (
            world.history().filter(counted)["grazers"].to_numpy().mean() / world.terrain().size
        )
        kills = len(world.deaths().filter(counted, cause="hunted"))
        rows.append({"mice": mice, "density": density, "kills": kills})
    curve, seconds = pl.DataFrame(rows), 60 * minutes * world.scenario.kinds["fox"].count
    measures = analyse(curve["density"].to_numpy(), curve["kills"].to_numpy(), seconds)
    return Run(measures, curve.with_columns(kill_rate=pl.col("kills") / seconds))


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "Holling's disc equation: a predator kills aN / (1 + ahN) a second, at a density of N."
    for rival, name in (("type_1", "I"), ("type_3", "III")):
        yield Claim(
            claim=f"The disc equation fits better than type {name}",
            paper=paper,
            measure=f"Poisson deviance of the kills at {len(MICE)} densities, with two parameters",
            ours=runs.of(USUAL, "type_2").alias("type II"),
            control=runs.of(USUAL, rival).alias(f"type {name}"),
            rule=below_control,
        )
    yield Claim(
        claim="The response has no S-bend",
        paper=paper,
        measure="The power of N, when that is fitted too. It is 1 in type II, and 2 in type III",
        ours=runs.of(USUAL, "exponent"),
        rule=EXPONENT,
    )
    for arm, seconds in HANDLING.items():
        yield Claim(
            claim=f"The fitted handling time is the {seconds} s that a meal takes",
            paper="h is the time that a predator spends on each prey.",
            measure="h in seconds, fitted to the kills alone",
            ours=runs.of(arm, "handling"),
            rule=MedianWithin(*(seconds * (1 + side * HANDLING_TOLERANCE) for side in (-1, 1))),
        )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({arm: f"Kills a minute: {arm}" for arm in HANDLING}, 3.2)
    for arm, axes in panels.items():
        density, rate = runs.series.filter(arm=arm)["density", "kill_rate"].to_numpy().T
        smooth = np.linspace(0, density.max(), 200)
        attack = float(np.median(runs.of(arm, "attack").to_numpy()))
        axes.plot(100 * density, 60 * rate, "o", color=LOOKS[0].colour, markersize=4, alpha=0.4)
        theory = 60 * type_2(smooth, attack, HANDLING[arm])
        axes.plot(100 * smooth, theory, color=INK, label="the disc equation")
        axes.axhline(60 / HANDLING[arm], color=FAINT, linestyle=":", label="1 / h")
        axes.set(xlabel="mice on 100 tiles", xlim=0, ylim=0)
        axes.legend(loc="lower right")
    about = "A dot is one run. The curve has the median fitted a, and the h that the scenario sets."
    return Chart("Holling's type II response", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"attack": "a, tiles a second", "handling": "h, seconds", "type_2": "Deviance"}
    about = f"{SPREADS} Kills at random would give a deviance of about {len(MICE) - 2}."
    yield Table("The disc equation, fitted", about, spreads(runs, HANDLING, headings))


PART = Reproduction(
    title="Holling's type II response",
    arms={arm: partial(trials, handling=seconds) for arm, seconds in HANDLING.items()},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Holling: the densities and the foxes' range were chosen on seeds below 1001, to span the "
        "bend of the curve. A strike adds a tick or two to each meal, so the meals are long.",
    ],
)
