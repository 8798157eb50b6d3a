"""The paper's run, a control in which personality is not selected, and what each measures."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import polars as pl

from wildkin.experiments.runs import Arm, Run
from wildkin.world import World

MINUTES = 14
SETTLED = 5  # the minute from which the paper gives its ages
MIDWAY = (SETTLED + MINUTES) / 2
LATE = 12
MAX_ORPHIBS = 3000  # a run stops past this, so that one runaway can't take hours
_LOOK_MINUTES = 0.25

PAPER, SHUFFLED = "paper's rules", "shuffled personalities"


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
