"""Barreto, Macedo and Roque's run of 15 Orphibs for 14 minutes, and a control without selection."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from wildkin.experiments.claims import Claim, MedianWithin, above_control, below_control
from wildkin.experiments.experiment import BANDS, Chart, Reproduction, Table, bands, spreads
from wildkin.experiments.runs import Arm, Run, Runs
from wildkin.plot.arms import bands_figure
from wildkin.plot.style import INK, styled
from wildkin.world import World

MINUTES = 14
SETTLED = 5  # the minute from which the paper gives its ages
MIDWAY = (SETTLED + MINUTES) / 2
LATE = 12
MAX_ORPHIBS = 3000  # a run stops past this, so that one runaway can't take hours
_LOOK_MINUTES = 0.25

PAPER, SHUFFLED = "paper's rules", "shuffled personalities"
# The paper's figures, in seconds.
RANGES = {"age": (86, 104), "age_spread": (52, 69), "life_span": (216, 259)}
MAX_LIFE_SPAN_SPREAD = 60
TOLERANCE = 0.1

two_places = "{:.2f}".format
_MARKS = {**RANGES, "life_span_spread": (MAX_LIFE_SPAN_SPREAD,)}
_COLUMNS = {
    "population": f"Orphibs at minute {MINUTES}",
    "birth_rate": "Births a head a minute",
    "died_out": "Died out",
    "stopped": "Stopped early",
}


def live(
    seed: int, overrides: Mapping[str, Any], minutes: float = MINUTES, most: int = MAX_ORPHIBS
) -> Run:
    world = World("orphibs-paper", seed, overrides=overrides)
    for _ in range(round(minutes / _LOOK_MINUTES)):
        if world.population <= most:
            world.run(_LOOK_MINUTES)
    series = series_of(world.history())
    return Run(measures_of(series) | {"stopped": world.population > most}, series)


def series_of(history: pl.DataFrame) -> pl.DataFrame:
    """Eggs are left out of all but `births`. By their diet, Orphibs are in the grazers' guild."""
    curve = [pl.col(f"grazer_gene_mating_{level}") for level in (0, 25, 50, 75, 100)]
    return history.select(
        "time",
        "births",
        population=pl.col("population") - pl.col("eggs"),
        age="grazer_age",
        age_spread="grazer_sd_age",
        life_span="grazer_gene_life_span",
        life_span_spread="grazer_sd_gene_life_span",
        eagerness=curve[0] - curve[-1],
        utility=pl.mean_horizontal(curve),
    ).fill_nan(None)


def measures_of(series: pl.DataFrame) -> dict[str, float | bool | None]:
    """A measure at a minute that the run didn't reach is None."""
    settled = pl.col("age", "age_spread", "life_span", "eagerness")
    head_minutes = pl.col("population").mean() * pl.col("time").max() / 60
    measures = series.select(
        settled.filter(pl.col("time") >= SETTLED * 60).mean(),
        founders=_at(0, "population"),
        population=_at(MINUTES, "population"),
        late_population=_at(LATE, "population"),
        earlier_gain=_at(MIDWAY, "population") - _at(SETTLED, "population"),
        later_gain=_at(MINUTES, "population") - _at(MIDWAY, "population"),
        first_life_span_spread=_at(0, "life_span_spread"),
        life_span_spread=_at(MINUTES, "life_span_spread"),
        utility=_at(MINUTES, "utility"),
        birth_rate=pl.col("births").last() / head_minutes,
        died_out=pl.col("population").last() == 0,
    )
    return measures.row(0, named=True)


def _at(minute: float, column: str) -> pl.Expr:
    is_then = pl.col("time").round() == minute * 60
    return pl.col(column).cast(pl.Float64).filter(is_then).first()


ARMS: dict[str, Arm] = {
    PAPER: partial(live, overrides={}),
    SHUFFLED: partial(live, overrides={"genetics.shuffled": "personality"}),
}


def clock(seconds: float) -> str:
    """Minutes and seconds, as the paper gives them."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    return f"{'-' if round(seconds) < 0 else ''}{minutes}:{rest:02}"


def claims(runs: Runs) -> Iterator[Claim]:
    for subject in (_growth, _ages, _mating):
        yield from subject(runs)


def _growth(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="The population grows",
        paper="It rose from 15.",
        measure=f"Orphibs at minute {MINUTES}",
        ours=runs.of(PAPER, "population"),
        control=runs.of(PAPER, "founders").alias("its founders"),
        rule=above_control,
    )
    yield Claim(
        claim="Growth accelerates",
        paper="The rise was not linear.",
        measure=f"Orphibs gained from minute {MIDWAY} to {MINUTES}",
        ours=runs.of(PAPER, "later_gain"),
        control=runs.of(PAPER, "earlier_gain").alias(f"minute {SETTLED} to {MIDWAY}"),
        rule=above_control,
    )
    yield Claim(
        claim="There is no plateau",
        paper="It showed no sign of stabilising.",
        measure=f"Orphibs at minute {MINUTES}",
        ours=runs.of(PAPER, "population"),
        control=runs.of(PAPER, "late_population").alias(f"at minute {LATE}"),
        rule=above_control,
    )


def _ages(runs: Runs) -> Iterator[Claim]:
    for name, claim, measure in (
        ("age", "Mean age is near the paper's", "Mean age"),
        ("age_spread", "The spread of ages is near the paper's", "Standard deviation of age"),
        ("life_span", "Mean life span is near the paper's", "Mean of the life span gene"),
    ):
        low, high = RANGES[name]
        yield Claim(
            claim=claim,
            paper=f"{clock(low)} to {clock(high)}",
            measure=f"{measure}, averaged from minute {SETTLED} on",
            ours=runs.of(PAPER, name),
            rule=MedianWithin(low * (1 - TOLERANCE), high * (1 + TOLERANCE)),
            show=clock,
        )
    measure = f"Standard deviation of the life span gene at minute {MINUTES}"
    yield Claim(
        claim="The spread of life spans falls",
        paper="It decreased.",
        measure=measure,
        ours=runs.of(PAPER, "life_span_spread"),
        control=runs.of(PAPER, "first_life_span_spread").alias("its founders"),
        rule=below_control,
        show=clock,
    )
    yield Claim(
        claim="It ends under a minute",
        paper=f"Less than {clock(MAX_LIFE_SPAN_SPREAD)}",
        measure=measure,
        ours=runs.of(PAPER, "life_span_spread"),
        rule=MedianWithin(high=MAX_LIFE_SPAN_SPREAD),
        show=clock,
    )


def _mating(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Eagerness to mate evolves",
        paper="Mating became compulsive.",
        measure=f"U(0) - U(1) of the mating curve, averaged from minute {SETTLED} on",
        ours=runs.of(PAPER, "eagerness"),
        control=runs.of(SHUFFLED, "eagerness"),
        rule=above_control,
        show=two_places,
    )
    yield Claim(
        claim="Reproduction utility ends near 1",
        paper="Most had a utility close to 1, whatever their need.",
        measure=f"Mean of the mating curve's five points at minute {MINUTES}",
        ours=runs.of(PAPER, "utility"),
        control=runs.of(SHUFFLED, "utility"),
        rule=MedianWithin(low=1 - TOLERANCE),
        show=two_places,
    )


def charts(runs: Runs) -> Iterator[Chart]:
    yield bands(
        runs,
        "Population",
        [PAPER, SHUFFLED],
        {"population": "Orphibs"},
        "The paper's figure 6. Eggs are not counted.",
    )
    titles = {"age": "Mean age", "age_spread": "Its standard deviation"}
    yield Chart(
        "Age",
        f"The paper's figure 7, with its ranges dotted. {BANDS}",
        _against_paper(runs, titles, from_minute=SETTLED),
    )
    titles = {"life_span": "Mean life span", "life_span_spread": "Its standard deviation"}
    yield Chart(
        "Life span",
        f"The paper's figure 8, with its range and its bound dotted. {BANDS}",
        _against_paper(runs, titles, from_minute=0),
    )
    titles = {"eagerness": "Eagerness: U(0) - U(1)", "utility": "Mean utility"}
    figure = bands_figure(runs.series, [PAPER, SHUFFLED], titles)
    figure.axes[-1].set_ylim(0, 1)  # or noise would fill the panel, and the paper's 1 be out of it
    yield Chart(
        "The mating curve",
        "A score is a fall in utility, so the curve's slope drives mating and its height does not. "
        "In the control, the curves that are passed on at a birth, and lost at a death, are those "
        f"of random Orphibs, so they mutate and drift but are not selected. {BANDS}",
        figure,
    )


@styled()
def _against_paper(runs: Runs, titles: Mapping[str, str], from_minute: float) -> Figure:
    figure = bands_figure(runs.series, [PAPER], titles)
    for column, axes in zip(titles, figure.axes, strict=True):
        axes.hlines(_MARKS[column], from_minute, MINUTES, color=INK, linestyle=":")
        axes.yaxis.set_major_locator(MultipleLocator(30))
        axes.yaxis.set_major_formatter(lambda seconds, _: clock(seconds))
        axes.set_ylabel("minutes:seconds")
    return figure


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "How the runs went",
        f"A run is stopped once it passes {MAX_ORPHIBS:,} Orphibs and eggs, and has no values "
        "after that.",
        spreads(runs, ARMS, _COLUMNS),
    )


REPRODUCTION = Reproduction(
    title="Orphibs II",
    source='Barreto, Macedo and Roque, "Multiagent System Architecture in Orphibs II"',
    replicates=30,
    arms=ARMS,
    claims=claims,
    charts=charts,
    tables=_tables,
    fitted=[
        "The length of the mating dance and the walking speed, which the paper doesn't give, were "
        "fitted on seeds 1 to 14 to about 0.45 births a head a minute, with the paper's ages and "
        "life spans in view. The claims of growth, age and mean life span therefore show that the "
        "rules can do this, not that they must.",
        "The other numbers that the paper leaves open, such as its decay rate and its death "
        "curves, were chosen beforehand with the same figures in view.",
        "Nothing was fitted to the mating curve. The measures and rules were fixed on seeds "
        "below 1001.",
    ],
)
