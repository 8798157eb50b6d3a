"""The columns of runs.parquet, apart from the varied keys."""

from collections.abc import Sequence

import polars as pl

from wildkin.engine.codes import Guild, labels
from wildkin.records.genotypes import history_names
from wildkin.records.history import Sample, feature_columns
from wildkin.records.user_logs import Cell
from wildkin.runtime.tables import dtype_of
from wildkin.scenario.schema import Scenario
from wildkin.tick import FEATURES

EVERYONE = "all"
COUNTS = ("population", *(f"{guild}s" for guild in labels(Guild)))
_MEASURES = ("shannon", "simpson", "genetic_diversity", "generation_time")
LABELS: dict[str, type[pl.DataType]] = {
    "setting": pl.Int64,
    "replicate": pl.Int64,
    "seed": pl.Int64,
    "tick": pl.Int64,
    "digest": pl.String,
    "error": pl.String,
    "command": pl.String,
    "versions": pl.String,
}


def outcomes(scenario: Scenario) -> dict[str, type[pl.DataType]]:
    """What is measured as a run ends. Most are columns of history."""
    whole = [*COUNTS, *(f"kind_{name}" for name in scenario.kinds)]
    whole += ["species", "births", "deaths", "refused_births", "inviable_young"]
    means = ("generation", "age", "energy", *(f"gene_{name}" for name in scenario.names("genes")))
    real = list(_MEASURES)
    real += [f"{guild}_{mean}" for guild in labels(Guild) for mean in means]
    for kind in (name for name, rules in scenario.biologies.items() if rules.sexes.enabled):
        whole += [f"females_{kind}", f"males_{kind}"]
        real.append(f"male_share_{kind}")
    real += history_names(scenario)
    for name in feature_columns(FEATURES.on_in(scenario)):
        (whole if dtype_of(Sample)[name].kind == "i" else real).append(name)
    return {
        "time": pl.Float64,
        "extinct": pl.Boolean,
        **dict.fromkeys(whole, pl.Int64),
        **dict.fromkeys(real, pl.Float64),
    }


def is_in_history(outcome: str) -> bool:
    return outcome not in ("time", "extinct", *_MEASURES)


def own_column(name: str, values: Sequence[Cell]) -> pl.Series:
    """A user's column takes the narrowest type that holds every run's value."""
    types = set(map(type, values)) - {type(None)}
    if str in types:
        return pl.Series(name, [None if it is None else str(it) for it in values], pl.String)
    if types == {bool}:
        return pl.Series(name, values, pl.Boolean)
    if types and float not in types:
        return pl.Series(name, [None if it is None else int(it) for it in values], pl.Int64)
    return pl.Series(name, [None if it is None else float(it) for it in values], pl.Float64)
